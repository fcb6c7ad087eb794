const numbers = (text, pattern) => pattern.exec(text)?.slice(1).map(Number);
const countOf = (text, word) => Number(new RegExp(`(\\d+) ${word}`).exec(text)?.[1] ?? 0);

/** The output of `oc adm upgrade status --details=all`. */
export function parseStatus(text) {
  const health = /^Operator Health: (.*)/m.exec(text)?.[1];
  const insights = [
    ...text.matchAll(/^Message: (.*)\n(?: .*\n)*? {2}Level: +(\w+)\n(?: .*\n)*? {2}Resources:\n {4}(\w+)\S*: (\S+)/gm),
  ];
  const nodes = [
    ...text.matchAll(
      /^(\S+) +(Outdated|Degraded|Unavailable|Progressing|Completed|Excluded) +(Pending|Draining|Updating|Rebooting|Updated|Paused) +\S+ +\S+ *(.*)/gm,
    ),
  ];
  const pools = [...text.matchAll(/^(\S+) +\w+ +\d+% \((\d+)\/(\d+)\) +(.*)/gm)];
  return {
    updating: !text.startsWith('The cluster is not updating'),
    stalled: /^Assessment: +Stalled/m.test(text),
    versions: /^Target Version: +(\S+) \(from (\S+)\)/m.exec(text)?.slice(1),
    completed: /^Update to (\S+) successfully completed/m.exec(text)?.[1],
    operators: numbers(text, /\((\d+) operators updated, (\d+) updating, (\d+) waiting\)/),
    health: health && ['Healthy', 'Unavailable', 'Available but degraded'].map((word) => countOf(health, word)),
    problems: insights.map(([, message, level, resource, name]) => ({ message, level, resource, name })),
    nodes: nodes.map(([, name, assessment, phase, message]) => ({ name, assessment, phase, message })),
    pools: pools.map(([, name, updated, total, status]) => ({
      name,
      updated: Number(updated),
      total: Number(total),
      degraded: countOf(status, 'Degraded'),
      paused: countOf(status, 'Excluded') > 0,
    })),
  };
}

/** The output of `oc adm upgrade recommend --show-outdated-releases`. */
export function parseRecommend(text) {
  const releases = [...text.matchAll(/^ {2}(\d\S+) +(no known issues|\w+)/gm)];
  return {
    failing: /^Failing=True/m.test(text),
    alertsUnknown: /^recommended\/Alert=Unknown/m.test(text),
    alerts: [...text.matchAll(/^recommended\/\w+\/(\w+)\/\d+=False/gm)].map(([, name]) => name),
    channel: /^Channel: (\S+)/m.exec(text)?.[1],
    releases: releases.map(([, version, issues]) => ({ version, concern: issues !== 'no known issues' })),
  };
}
