import type { Context } from '../../cluster/context';
import { poolOf } from '../../cluster/nodes';
import type { Node } from '../../cluster/objects/nodes';
import { refTo } from '../../cluster/ref';
import { ageOf, durationText } from '../../cluster/time';
import { uncordonPlan } from '../../plans/nodes/uncordon';
import { defineCheck } from '../check';
import { fieldEvidence } from '../evidence';
import { ownerEvidence, specFieldOwner } from './field-owner';
import { foldAlike, type Foldable } from './fold';
import { cordonTime, daemonEvidence, isFreshCordon, isLeftCordoned, judgedNodes } from './node-state';

function observe(context: Context, node: Node): Foldable {
  const { t } = context;
  const ref = refTo('Node', node);
  const pool = poolOf(context.snapshot, ref.name)?.metadata.name;
  const owner = specFieldOwner(node, 'unschedulable');
  const age = ageOf(cordonTime(node), context.now);
  const detail = [
    pool
      ? t(
          'No update is working on it, yet pool {{pool}} counts it as unavailable and cannot finish while it is cordoned.',
          { pool },
        )
      : t('It takes no pods, so the pods of other nodes have less room when those are drained.'),
    age !== undefined && t('It has been cordoned for {{duration}}.', { duration: durationText(t, age) }),
    owner && t('The cordon was set by {{manager}}.', { manager: owner.manager ?? '' }),
  ];
  return {
    severity: 'warning',
    title: isFreshCordon(context, node)
      ? t('Node {{node}} has just been cordoned', { node: ref.name })
      : t('Node {{node}} was left cordoned', { node: ref.name }),
    detail: detail.filter(Boolean).join(' '),
    resources: [ref],
    evidence: [
      { ...fieldEvidence(ref, 'spec.unschedulable', true), time: cordonTime(node) },
      ...daemonEvidence(node, 'state'),
      ...ownerEvidence(ref, owner),
    ],
    plans: [uncordonPlan.for({ node: ref.name })],
    fault: pool ?? '',
  };
}

export const cordoned = defineCheck({
  id: 'nodes/cordoned',
  title: (t) => t('No node was left cordoned'),
  canBlock: false,
  anyPlatform: true,
  needs: [{ kind: 'Node' }],
  run: (context) =>
    foldAlike(
      context,
      'nodes/cordoned',
      judgedNodes(context)
        .filter(isLeftCordoned)
        .map((node) => observe(context, node)),
    ),
});
