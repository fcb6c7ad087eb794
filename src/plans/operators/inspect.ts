import type { ClusterOperator } from '../../cluster/objects/version';
import type { Translate } from '../../cluster/translate';
import { listOf } from '../../cluster/update';
import { objectWords, oc } from '../actions';
import { definePlan, type Step } from '../plan';
import { look } from '../nodes/reading';

const isName = (text: string | undefined): text is string => /^[a-z0-9][a-z0-9.-]*$/.test(text ?? '');

// Many operators list these, and none runs pods there.
const SHARED = ['openshift', 'openshift-config', 'openshift-config-managed', 'kube-system', 'default'];

/** Where an operator's pods run: its own namespaces first, by its list or else by the naming convention. */
export function namespacesOf({ metadata: { name }, status }: ClusterOperator): string[] {
  const related = listOf(status?.relatedObjects).flatMap((object) =>
    object.resource === 'namespaces' ? [object.name] : [],
  );
  const usual = name.startsWith('openshift-') ? name : `openshift-${name}`;
  const listed = [...new Set(related.length > 0 ? related : [usual, `${usual}-operator`])].filter(isName);
  const own = listed.filter((namespace) => namespace.includes(name));
  // authentication also lists the namespaces of ingress, and machine-config those of other operators.
  const borrowed = (namespace: string) => own.length > 0 && /^openshift-(ingress|monitoring|etcd)$/.test(namespace);
  return [
    ...own,
    ...listed.filter((namespace) => !own.includes(namespace) && !SHARED.includes(namespace) && !borrowed(namespace)),
  ];
}

type Params = { operator: string; namespace?: string; pod?: string; container?: string };

function podSteps(t: Translate, { namespace, pod, container }: Params): Step[] {
  if (!isName(namespace) || !isName(pod)) return [];
  const describe = look('pod', oc('describe', 'pod', pod, '-n', namespace), {
    title: t('Describe pod {{pod}}', { pod }),
    why: t('It is the pod that is not ready.'),
    see: t('Its events, and the last state of each container.'),
  });
  if (!isName(container)) return [describe];
  const log = look('log', oc('logs', pod, '-n', namespace, '-c', container, '--tail=100'), {
    title: t('Read the log of container {{container}}', { container }),
    why: t('The innermost error is usually among its last lines.'),
    see: t('The first error, rather than those that repeat after it.'),
  });
  return [describe, log];
}

export const inspectOperatorPlan = definePlan<Params>('operators/inspect', ({ t, snapshot }, params) => {
  const operator = snapshot.get('ClusterOperator', params.operator);
  if (!operator) return undefined;
  const { name } = operator.metadata;
  const pods = namespacesOf(operator)
    .slice(0, 3)
    .map((namespace) =>
      look(`pods-${namespace}`, oc('get', 'pods', '-n', namespace, '-o', 'wide'), {
        title: t('List the pods in {{namespace}}', { namespace }),
        why: t('An operator mostly reports the state of its pods.'),
        see: t('A pod that is not ready or keeps restarting, and whether such pods share a node.'),
      }),
    );
  return {
    title: t('Find out what is wrong with {{name}}', { name }),
    summary: t(
      'These commands only read. Do not patch the status of this operator or force the update: that hides the fault and mends nothing.',
    ),
    risk: 'low',
    origin: 'documentation',
    purpose: 'evidence',
    steps: [
      look('nodes', oc('get', 'nodes,machineconfigpools'), {
        title: t('Rule out nodes and pools'),
        why: t('An operator is often only the victim of a node.'),
        see: t('Every node is Ready, and no pool is degraded.'),
      }),
      look('conditions', oc('describe', ...objectWords({ kind: 'ClusterOperator', name })), {
        title: t('Read all its conditions'),
        why: t('It may report more than the four that are shown here.'),
        see: t('The condition that changed first, and the related objects.'),
      }),
      ...pods,
      ...podSteps(t, params),
    ],
  };
});
