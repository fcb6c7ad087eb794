import { coverage } from '../budgets';
import type { Pod } from '../objects/workloads';
import { controllerOf, isActive, staysOnNode } from '../pods';
import { entryOf } from '../selector-index';
import { derived } from '../snapshot';
import { hostIndex, type Host } from './hosts';
import { Scheduler } from './scheduler';

/** Where the replacements of one node's pods would go. */
export interface Evacuation {
  /** Undefined for a pod that finds no node. Pods that nothing replaces are left out. */
  landings: ReadonlyMap<Pod, Host | undefined>;
  /** As it stands once all have been placed. */
  scheduler: Scheduler;
}

const isReplaced = (pod: Pod): boolean => isActive(pod) && !staysOnNode(pod) && controllerOf(pod) !== undefined;

const seeksCompany = ({ spec }: Pod): boolean => spec?.affinity?.podAffinity !== undefined;

export const evacuations = derived(
  ['Node', 'Pod', 'PodDisruptionBudget', 'PersistentVolumeClaim', 'PersistentVolume'],
  (snapshot) => {
    const { budgetsOf } = coverage(snapshot);
    const { requestsOf } = hostIndex(snapshot);
    const known = new Map<string, Evacuation>();

    // The real order is a race. This one is the kindest to the drain, so that a hold is not an accident of the order.
    const evacuate = (node: string): Evacuation => {
      const queue = snapshot
        .list('Pod', { node })
        .filter(isReplaced)
        .map((pod) => ({
          pod,
          turn: 2 * Number(seeksCompany(pod)) + Number(!budgetsOf.has(pod)),
          size: requestsOf(pod).memory ?? 0,
        }))
        .sort((a, b) => a.turn - b.turn || b.size - a.size);
      const scheduler = new Scheduler(snapshot, { node });
      const landings = new Map<Pod, Host | undefined>();
      for (const { pod } of queue) landings.set(pod, scheduler.place(pod));
      return { landings, scheduler };
    };
    return (node: string): Evacuation => entryOf(known, node, () => evacuate(node));
  },
);
