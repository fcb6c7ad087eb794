import { oc } from '../actions';
import { definePlan } from '../plan';

export const inspectRoom = definePlan<{ node?: string }>('drain/inspect-room', ({ t, snapshot }, { node }) => {
  if (!snapshot.get('Node', node)) return undefined;
  return {
    title: t('See where room can be made'),
    summary: t('Add a node for the length of the update, scale down what can wait, or plan for the downtime.'),
    risk: 'low',
    origin: 'documentation',
    purpose: 'evidence',
    steps: [
      {
        id: 'pods',
        title: t('List the pods of {{node}}', { node: node ?? '' }),
        why: t('All but those of DaemonSets need a place elsewhere during its drain.'),
        action: oc('get', 'pods', '--all-namespaces', `--field-selector=spec.nodeName=${node}`),
        verify: { text: t('Note which of them must stay up.') },
      },
      {
        id: 'nodes',
        title: t('Show what each node has reserved'),
        why: t('The scheduler goes by requests, not by what pods really use.'),
        action: oc('describe', 'nodes'),
        verify: { text: t('Compare Requests under "Allocated resources" with Allocatable.') },
      },
    ],
  };
});
