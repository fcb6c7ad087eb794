import { objectWords, oc, ocGet } from '../actions';
import { definePlan } from '../plan';

type Params = { namespace?: string; pod?: string };

export const inspectTerminating = definePlan<Params>('drain/inspect-terminating', ({ t }, { namespace, pod }) => {
  if (!namespace || !pod) return undefined;
  const ref = { kind: 'Pod', namespace, name: pod } as const;
  return {
    title: t('Find what keeps pod {{pod}}', { pod }),
    summary: t(
      'Removing a finalizer or forcing the deletion can leave a volume attached or a process running. Find the cause first.',
    ),
    risk: 'low',
    origin: 'documentation',
    purpose: 'evidence',
    steps: [
      {
        id: 'finalizers',
        title: t('List its finalizers'),
        why: t('Each names a controller that has yet to clean up, and that may be down or uninstalled.'),
        action: ocGet(ref, '{.metadata.finalizers}'),
        verify: { text: t('An empty line means that the kubelet is what it is waiting for.') },
      },
      {
        id: 'events',
        title: t('Read its events'),
        why: t('The kubelet reports there a container that it cannot stop and a volume that it cannot unmount.'),
        action: oc('describe', ...objectWords(ref)),
        verify: { text: t('The cause is under Events, at the end.') },
      },
    ],
  };
});
