import { closeSync, mkdirSync, openSync, readdirSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { API_KINDS, KINDS, qualifiedName } from '../src/cluster/kinds';
import { generate, updating } from './generate';
import { COMMAND, progress, race, seconds, type Row } from './measure';

const SIZES = [20, 200, 2000];
const NO_ALERTS = JSON.stringify({ status: 'success', data: { alerts: [] } });

/** Indented as `oc get -o json` does it. An empty list needs its own type to say that none exist. */
function writeList(file: string, kind: string, objects: readonly object[]): void {
  const { apiVersion, kind: name = kind } = KINDS[kind];
  const descriptor = openSync(file, 'w');
  writeSync(descriptor, `{\n    "apiVersion": "${objects.length > 0 ? 'v1' : apiVersion}",\n    "items": [`);
  objects.forEach((object, index) =>
    writeSync(descriptor, `${index ? ',' : ''}\n${JSON.stringify(object, null, 4).replace(/^/gm, ' '.repeat(8))}`),
  );
  writeSync(descriptor, `\n    ],\n    "kind": "${objects.length > 0 ? '' : name}List",\n    "metadata": {}\n}\n`);
  closeSync(descriptor);
}

export function saveCluster(cluster, folder: string): string {
  mkdirSync(folder, { recursive: true });
  for (const kind of API_KINDS) writeList(join(folder, `${qualifiedName(kind)}.json`), kind, cluster.list(kind));
  writeFileSync(join(folder, 'alerts.json'), NO_ALERTS);
  return folder;
}

/** `oc` finds its mock files by these names, and takes JSON in them. */
function saveForOc(cluster, folder: string): string {
  mkdirSync(folder, { recursive: true });
  const files = {
    cv: 'ClusterVersion',
    co: 'ClusterOperator',
    mc: 'MachineConfig',
    mcp: 'MachineConfigPool',
    node: 'Node',
  };
  for (const [short, kind] of Object.entries(files))
    writeList(join(folder, `mock-${short}.yaml`), kind, cluster.list(kind));
  writeFileSync(join(folder, 'mock-alerts.json'), NO_ALERTS);
  return folder;
}

const megabytes = (folder: string) =>
  Math.round(readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) / 2 ** 20);

const parse = (folder: string) => ({ argv: ['node', 'bench/parse.mjs', folder] });
const check = (folder: string, code = 0) => ({ argv: ['node', COMMAND, 'check', folder], code });
const ratio = (a: number, b: number) => `${(a / b).toFixed(1)}x`;

export async function saved(scratch: string): Promise<Row[]> {
  const rows: Row[] = [];
  let smaller;
  for (const size of SIZES) {
    progress(`saved JSON, ${size} nodes`);
    const folder = saveCluster(generate(size), join(scratch, `saved-${size}`));
    const [bare, ours] = await race(parse(folder), check(folder));
    const isLargest = size === SIZES.at(-1);
    rows.push({
      work: `check on saved JSON, ${size} nodes, ${megabytes(folder)} MB`,
      figures: `${seconds(ours.time)} and ${Math.round(ours.memory)} MB; ${ratio(ours.time, bare.time)} the bare parse (${seconds(bare.time)}, ${Math.round(bare.memory)} MB)`,
      goal: isLargest ? 'at most 2.5x; under 1 GB' : '',
      met: isLargest ? ours.time <= 2.5 * bare.time && ours.memory < 1000 : undefined,
    });
    if (smaller) {
      rows.push({
        work: `From ${size / 10} to ${size} nodes`,
        figures: `${ratio(ours.time, smaller.time)} the time, ${ratio(ours.memory, smaller.memory)} the memory`,
        goal: 'at most 12x',
        met: ours.time <= 12 * smaller.time && ours.memory <= 12 * smaller.memory,
      });
    }
    smaller = ours;
    rmSync(folder, { recursive: true });
  }
  return rows;
}

export async function status(scratch: string): Promise<Row[]> {
  progress('the input of oc adm upgrade status');
  const folder = saveForOc(updating(generate(2000)), join(scratch, 'status'));
  const oc = {
    argv: ['oc', 'adm', 'upgrade', 'status', '--mock-clusterversion', join(folder, 'mock-cv.yaml')],
    env: { OC_ENABLE_CMD_UPGRADE_STATUS: 'true', KUBECONFIG: join(scratch, 'none') },
  };
  // That input holds no pods, so our verdict is incomplete.
  const [bare, theirs, ours] = await race(parse(folder), oc, check(folder, 3));
  return [
    {
      work: `The input of oc adm upgrade status, 2000 nodes, ${megabytes(folder)} MB`,
      figures: `${seconds(ours.time)}; oc ${seconds(theirs.time)}; the bare parse ${seconds(bare.time)}`,
      goal: 'no slower than oc',
      met: ours.time <= theirs.time,
    },
  ];
}
