import { groupBy, uniqueBy } from '../../cluster/collections';
import type { Context } from '../../cluster/context';
import { daemonField, isDone, isReady, nodesOf, targetConfig } from '../../cluster/nodes';
import type { MachineConfigPool } from '../../cluster/objects/machine-config';
import { refTo } from '../../cluster/ref';
import { cgroupModeOf, leavesNoControllers, supportsCgroupMode } from '../../machine-config/cgroups';
import {
  CGROUP_TOPIC,
  contradictionsAmong,
  hasCgroupConflict,
  type Contradiction,
  type Party,
} from '../../machine-config/contradictions';
import { absentFrom, argumentsOf } from '../../machine-config/kernel-arguments';
import { argumentsText } from '../../machine-config/mask-text';
import { casualtiesOf, type Casualty } from '../../machine-config/recovery-stage';
import { isGenerated, listedSources, renderedFor, sourcesOf, wholeConfig } from '../../machine-config/sources';
import { cgroupModeOffer } from '../../plans/kernel-arguments/cgroup-mode';
import { inspectPlan } from '../../plans/kernel-arguments/inspect';
import { withdrawPlan } from '../../plans/kernel-arguments/withdraw';
import { withdrawalOf } from '../../plans/kernel-arguments/withdrawal';
import type { PlanRef } from '../../plans/plan';
import { defineCheck, type Observation } from '../check';
import { argumentEvidence, explainsNode, recoveryPlans } from './casualty';

interface InPool extends Contradiction {
  pool: MachineConfigPool;
  /** It would stop CRI-O, and no node of the pool has shown otherwise. */
  fatal: boolean;
}

function contradictionsOf(context: Context, pool: MachineConfigPool): InPool[] {
  const { snapshot, t } = context;
  const name = targetConfig(pool);
  const sources = sourcesOf(context, pool);
  const held = new Set(sources.configs.map(({ metadata }) => metadata.name));
  const traced = sources.complete && listedSources(pool, 'spec').every((source) => held.has(source));
  // Without all its inputs, the rendered config still shows a contradiction, though not where it comes from.
  const rendered = traced ? undefined : name && context.get('MachineConfig', name);
  const configs = rendered && rendered.spec ? [rendered] : sources.configs;
  if (!traced && configs[0] !== rendered && snapshot.knows({ kind: 'MachineConfig', name })) {
    context.unknown(t('the kernel arguments of pool {{pool}} are not in the data', { pool: pool.metadata.name }));
  }
  const nodes = nodesOf(snapshot, pool.metadata.name);
  const deadly = leavesNoControllers(configs.flatMap(argumentsOf)) && nodes.length > 0;
  const survived = () =>
    leavesNoControllers(argumentsOf(wholeConfig(context, name))) &&
    nodes.every((node) => isReady(node) && isDone(node) && daemonField(node, 'currentConfig') === name);
  return contradictionsAmong(configs, listedSources(pool, 'status')).map((found) => ({
    ...found,
    pool,
    fatal: found.topic === CGROUP_TOPIC && deadly && !survived(),
  }));
}

const namesOf = (parties: Party[]): string => parties.map(({ config }) => config.metadata.name).join(', ');
const argumentsIn = (parties: Party[]): string[] =>
  absentFrom(
    parties.flatMap((party) => party.arguments),
    [],
  );

function titleOf({ t }: Context, { topic, offenders, opposed }: Contradiction, casualty: Casualty | undefined): string {
  const config = offenders[0].config.metadata.name;
  if (topic !== CGROUP_TOPIC) {
    return opposed.every((party) => party.config === offenders[0].config)
      ? t('MachineConfig {{config}} gives kernel argument {{topic}} two values', { config, topic })
      : t('MachineConfig {{config}} contradicts {{others}} on kernel argument {{topic}}', {
          config,
          topic,
          others: namesOf(opposed),
        });
  }
  const values = {
    config,
    mode: cgroupModeOf(argumentsIn(opposed)[0] ?? '') ?? '',
    node: casualty?.node.metadata.name ?? '',
  };
  return casualty
    ? t('MachineConfig {{config}} contradicts the cgroup {{mode}} arguments, and took node {{node}} down', values)
    : t('MachineConfig {{config}} contradicts the cgroup {{mode}} arguments', values);
}

function adviceOf({ t, update }: Context, { topic, offenders }: Contradiction, harmful: boolean): string[] {
  if (topic !== CGROUP_TOPIC)
    return [t('The operator passes both to the kernel, where the last usually wins. Keep the one that you mean.')];
  const wanted = cgroupModeOf(argumentsIn(offenders)[0] ?? '') ?? 'v2';
  return [
    harmful
      ? t(
          'The operator does not notice, and passes both sets to the kernel. On a node that boots with them CRI-O cannot start, so neither can the daemon that would roll back.',
        )
      : t(
          'The operator passes both sets to the kernel, so their order decides. A small change to either can leave nodes unable to start CRI-O.',
        ),
    wanted === 'v2' || supportsCgroupMode(wanted, update.parsed) || !update.parsed
      ? t('The supported way to choose the cgroup version is spec.cgroupMode on nodes.config.openshift.io/cluster.')
      : t('This release has no supported way to run cgroup v1.'),
  ];
}

// Each costs a rehearsal. The remaining nodes get theirs once the config is gone.
const PLANNED_NODES = 3;

function plansFor(
  context: Context,
  { topic, offenders }: Contradiction,
  pools: MachineConfigPool[],
  casualties: Casualty[],
): PlanRef[] {
  const configs = offenders.map(({ config }) => config);
  const editable = !configs.some((config) => isGenerated(config) || renderedFor(config));
  const withdrawal = editable ? withdrawalOf(configs, argumentsIn(offenders)) : undefined;
  if (!withdrawal) return [inspectPlan.for({ node: casualties[0]?.node.metadata.name })];
  const recoveries = casualties
    .slice(0, PLANNED_NODES)
    .flatMap((each) => recoveryPlans(context, each, { withdrawal, pools }));
  const wanted = topic === CGROUP_TOPIC ? cgroupModeOf(argumentsIn(offenders)[0] ?? '') : undefined;
  return [
    ...(recoveries.length > 0 ? recoveries : [withdrawPlan.for(withdrawal)]),
    ...(wanted ? cgroupModeOffer(context, wanted) : []),
  ];
}

function observe(context: Context, group: InPool[], allCasualties: Casualty[]): Observation {
  const { t } = context;
  const [first] = group as [InPool];
  const { topic, offenders } = first;
  const opposed = uniqueBy(
    group.flatMap((each) => each.opposed),
    ({ config }) => config,
  );
  const pools = group.map(({ pool }) => pool);
  const casualties = allCasualties.filter(
    ({ pool, bad }) => topic === CGROUP_TOPIC && pools.includes(pool) && hasCgroupConflict(argumentsOf(bad)),
  );
  const harmful = casualties.length > 0 || group.some(({ fatal }) => fatal);
  const subject = refTo('MachineConfig', offenders[0].config);
  const parties = [...offenders, ...opposed];
  const involved = uniqueBy(parties, ({ config }) => config).map(({ config }) => refTo('MachineConfig', config));
  const facts = t('In pool {{pools}}, {{offenders}} sets {{added}}, against {{standing}} from {{others}}.', {
    pools: pools.map(({ metadata }) => metadata.name).join(', '),
    offenders: namesOf(offenders),
    added: argumentsText(argumentsIn(offenders)),
    standing: argumentsText(argumentsIn(opposed)),
    others: namesOf(opposed),
  });
  return {
    severity: harmful ? 'blocker' : 'warning',
    key: topic,
    title: titleOf(context, { ...first, opposed }, casualties[0]),
    detail: [facts, ...adviceOf(context, first, harmful)].join(' '),
    resources: [
      subject,
      ...involved.slice(1),
      ...pools.map((pool) => refTo('MachineConfigPool', pool)),
      ...casualties.map(({ node }) => refTo('Node', node)),
    ],
    evidence: parties.map((party) => argumentEvidence(refTo('MachineConfig', party.config), party.arguments)),
    explains: casualties.flatMap(({ node }) => [
      { about: refTo('Node', node), checks: ['kernel-arguments/recovery'] },
      explainsNode(node),
    ]),
    plans: plansFor(context, first, pools, casualties),
  };
}

export const contradiction = defineCheck({
  id: 'kernel-arguments/contradiction',
  title: (t) => t('MachineConfigs agree on kernel arguments'),
  canBlock: true,
  needs: [{ kind: 'MachineConfigPool' }],
  run(context) {
    const pools = context.list('MachineConfigPool');
    if (pools.length === 0) context.unknown(context.t('the data holds no pool'));
    context.want({ kind: 'Node' });
    const found = pools.flatMap((pool) => contradictionsOf(context, pool));
    const casualties = found.length > 0 ? casualtiesOf(context) : [];
    const groups = groupBy(found, ({ topic, offenders }) => `${offenders[0].config.metadata.name} ${topic}`);
    return [...groups.values()].map((group) => observe(context, group, casualties));
  },
});
