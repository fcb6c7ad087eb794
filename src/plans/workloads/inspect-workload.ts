import { isTemplateKind } from '../../cluster/container-owners';
import { fullName } from '../../cluster/ref';
import { objectWords, oc } from '../actions';
import { definePlan } from '../plan';

type Params = { kind?: string; namespace?: string; name?: string };

export const inspectWorkload = definePlan<Params>('workloads/inspect', ({ t }, { kind, namespace, name }) => {
  if (!isTemplateKind(kind) || !namespace || !name) return undefined;
  const ref = { kind, namespace, name };
  return {
    title: t('Look into {{kind}} {{name}}', { kind, name: fullName(ref) }),
    summary: t('Gathers what the owners of the application need in order to decide. It changes nothing.'),
    risk: 'low',
    origin: 'documentation',
    purpose: 'evidence',
    steps: [
      {
        id: 'workload',
        title: t('Show it with the owners of its fields'),
        why: t('Under managedFields, each manager lists the fields that it sets.'),
        action: oc('get', ...objectWords(ref), '-o', 'yaml', '--show-managed-fields'),
        verify: { text: t('Compare its pod template with the manifest that is being applied.') },
      },
      {
        id: 'events',
        title: t('List the warnings of its namespace'),
        why: t('The scheduler and the operators say there what they could not do.'),
        action: oc('get', 'events', '-n', namespace, '--field-selector=type=Warning'),
        verify: { text: t('Look for those that name {{name}}.', { name }) },
      },
    ],
  };
});
