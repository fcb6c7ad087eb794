import { isCordoned, isReady } from '../nodes';
import type { Node } from '../objects/nodes';
import type { Pod } from '../objects/workloads';
import { isFinished, requestsOf, type Resources } from '../pods';
import { parseQuantity } from '../quantity';
import { entryOf, labelIndex } from '../selector-index';
import { derived } from '../snapshot';
import { constraintBroken, type Constraints } from './constraints';

/** What the pods of one node have reserved. */
interface Load {
  used: Resources;
  /** The part of it that pods of each priority hold. */
  byPriority: Map<number, Resources>;
  /** By `PROTOCOL/PORT`. */
  ports: Map<string, Pod>;
}

export interface Host {
  name: string;
  node: Node;
  /** Cordoned or not Ready: no pod lands here until it is back. */
  out: boolean;
  free: Resources;
  load: Load;
}

export function addTo(total: Resources, amounts: Resources, sign = 1): Resources {
  for (const name in amounts) total[name] = (total[name] ?? 0) + sign * (amounts[name] as number);
  return total;
}

export function hostPortsOf({ spec }: Pod): string[] {
  const taken: string[] = [];
  for (const { ports } of spec?.containers ?? []) {
    for (const { hostPort, protocol = 'TCP' } of ports ?? []) if (hostPort) taken.push(`${protocol}/${hostPort}`);
  }
  return taken;
}

const noResources = (): Resources => ({ cpu: 0, memory: 0, pods: 0 });
const noLoad = (): Load => ({ used: noResources(), byPriority: new Map(), ports: new Map() });

// Kept apart from the nodes, which change far more often than what runs on them.
const loads = derived(['Pod'], (snapshot) => {
  const byNode = new Map<string, Load>();
  const requests = new Map<Pod, Resources>();
  for (const pod of snapshot.list('Pod')) {
    if (!pod.spec?.nodeName || isFinished(pod)) continue;
    const load = entryOf(byNode, pod.spec.nodeName, noLoad);
    const own = requestsOf(pod.spec);
    requests.set(pod, own);
    addTo(entryOf(load.byPriority, pod.spec.priority ?? 0, noResources), own);
    for (const port of hostPortsOf(pod)) load.ports.set(port, pod);
  }
  for (const { used, byPriority } of byNode.values()) for (const part of byPriority.values()) addTo(used, part);
  return { byNode, requests };
});

function freeOn(node: Node, { used }: Load): Resources {
  // Every real node states these four. One that does not must not look full.
  const free: Resources = { cpu: Infinity, memory: Infinity, pods: Infinity, 'ephemeral-storage': Infinity };
  const allocatable = node.status?.allocatable;
  for (const name in allocatable) free[name] = parseQuantity(allocatable[name]) ?? Infinity;
  return addTo(free, used, -1);
}

/** The nodes that a pod may use. */
export interface Candidates {
  /** Those in service first, and among them the roomiest. */
  hosts: Host[];
  /** The most that any one of them has free, by resource. */
  mostFree: Resources;
  lowestPriority: number;
}

function candidatesAmong(hosts: Host[]): Candidates {
  const mostFree: Resources = {};
  let lowestPriority = Infinity;
  for (const { free, load } of hosts) {
    for (const name in free) mostFree[name] = Math.max(mostFree[name] ?? 0, free[name] as number);
    lowestPriority = Math.min(lowestPriority, ...load.byPriority.keys());
  }
  return { hosts, mostFree, lowestPriority };
}

const roomiestFirst = (a: Host, b: Host): number =>
  Number(a.out) - Number(b.out) || (b.free.memory ?? 0) - (a.free.memory ?? 0) || 0;

export const hostIndex = derived(['Node', 'Pod'], (snapshot) => {
  const { byNode, requests } = loads(snapshot);
  const hosts = snapshot.list('Node').map((node): Host => {
    const load = byNode.get(node.metadata.name) ?? noLoad();
    return { name: node.metadata.name, node, out: isCordoned(node) || !isReady(node), free: freeOn(node, load), load };
  });
  hosts.sort(roomiestFirst);
  const labelled = labelIndex(hosts, ({ node }) => node.metadata.labels);
  const known = new Map<string, Candidates>();

  const search = (constraints: Constraints): Candidates => {
    // A pod that is pinned to a node or two is found by their labels, and costs no look at every node.
    const required = [constraints.affinity, ...constraints.volumes].map((selector) => selector?.nodeSelectorTerms);
    const matchExpressions = required.flatMap((terms) => (terms?.length === 1 && terms[0]?.matchExpressions) || []);
    const narrowed = labelled({ matchLabels: constraints.nodeSelector, matchExpressions });
    return candidatesAmong(narrowed.filter(({ node }) => !constraintBroken(constraints, node)).sort(roomiestFirst));
  };

  return {
    hosts,
    byName: new Map(hosts.map((host) => [host.name, host])),
    requestsOf: (pod: Pod): Resources => requests.get(pod) ?? requestsOf(pod.spec),
    candidates: (constraints: Constraints): Candidates =>
      entryOf(known, JSON.stringify(constraints), () => search(constraints)),
  };
});
