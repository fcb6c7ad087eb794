import type { NodeSelector, Pod } from '../objects/workloads';
import { claimsOf, type Resources } from '../pods';
import { entryOf } from '../selector-index';
import type { Snapshot } from '../snapshot';
import { constraintBroken, type Constraints } from './constraints';
import { addTo, hostIndex, hostPortsOf, type Candidates, type Host } from './hosts';
import { neighbourIndex, rulesOf, selects, type Rule } from './neighbours';

/** Why a node cannot take a pod. */
export type Obstacle = 'taint' | 'selector' | 'volume' | 'affinity' | 'anti-affinity' | 'port' | `short of ${string}`;

export interface Absent {
  /** A node that is being drained. */
  node?: string;
  /** A pod that has made way. */
  pod?: Pod;
}

// Cores are fractions, and their sums are not exact.
const SLACK = 1e-6;

function shortOf(requests: Resources, free: Resources, taken?: Resources): string | undefined {
  for (const name in requests) {
    const wanted = requests[name] as number;
    if (wanted > 0 && wanted > (free[name] ?? 0) - (taken?.[name] ?? 0) + SLACK) return name;
  }
  return undefined;
}

function freeAfterPreempting({ free, load }: Host, priority: number): Resources {
  const total = { ...free };
  for (const [theirs, used] of load.byPriority) if (theirs < priority) addTo(total, used);
  return total;
}

const ANYWHERE = () => undefined;

/** One "what if": the scheduler's hard rules, applied to pod after pod. Each pod that lands uses up room. */
export class Scheduler {
  private readonly index;
  private readonly neighbours;
  private readonly taken = new Map<Host, Resources>();
  private readonly landed: { pod: Pod; host: Host; repels: Rule[]; ports: string[] }[] = [];
  /** Those of `landed` that can keep a pod away that has no rules of its own. */
  private readonly choosy: typeof this.landed = [];

  constructor(
    private readonly snapshot: Snapshot,
    private readonly absent: Absent = {},
  ) {
    this.index = hostIndex(snapshot);
    this.neighbours = neighbourIndex(snapshot);
    const host = this.index.byName.get(absent.pod?.spec?.nodeName ?? '');
    if (host && absent.pod) this.taken.set(host, addTo({}, this.index.requestsOf(absent.pod), -1));
  }

  /** A node that would take the pod. It is one that is out of service only if no other will do. */
  find(pod: Pod, requests = this.index.requestsOf(pod)): Host | undefined {
    return this.search(pod, requests, this.index.candidates(this.constraintsOf(pod)));
  }

  /** Finds a node, and takes the room. */
  place(pod: Pod): Host | undefined {
    const requests = this.index.requestsOf(pod);
    const host = this.find(pod, requests);
    if (!host) return undefined;
    addTo(
      entryOf(this.taken, host, () => ({})),
      requests,
    );
    const landing = { pod, host, repels: rulesOf(pod, 'podAntiAffinity'), ports: hostPortsOf(pod) };
    this.landed.push(landing);
    if (landing.repels.length > 0) this.choosy.push(landing);
    return host;
  }

  /** Whether any node could take the pod if it had the room. */
  isWelcomeSomewhere(pod: Pod): boolean {
    const unwelcome = this.neighbourTest(pod);
    const { hosts } = this.index.candidates(this.constraintsOf(pod));
    return hosts.some((host) => host.name !== this.absent.node && !unwelcome(host));
  }

  /** How many nodes each obstacle rules out. It looks at every node, so it is for the few pods that are shown. */
  obstacles(pod: Pod): Map<Obstacle, number> {
    const constraints = this.constraintsOf(pod);
    const requests = this.index.requestsOf(pod);
    const unwelcome = this.neighbourTest(pod);
    const counts = new Map<Obstacle, number>();
    for (const host of this.index.hosts) {
      if (host.name === this.absent.node) continue;
      const lacking = shortOf(requests, host.free, this.taken.get(host));
      const obstacle =
        constraintBroken(constraints, host.node) ?? unwelcome(host) ?? (lacking && (`short of ${lacking}` as const));
      if (obstacle) counts.set(obstacle, (counts.get(obstacle) ?? 0) + 1);
    }
    return counts;
  }

  private search(pod: Pod, requests: Resources, { hosts, mostFree, lowestPriority }: Candidates): Host | undefined {
    const unwelcome = this.neighbourTest(pod);
    const fits = (host: Host, free: Resources) =>
      !shortOf(requests, free, this.taken.get(host)) && host.name !== this.absent.node && !unwelcome(host);
    const hopeless = !this.absent.pod && shortOf(requests, mostFree);
    const found = hopeless ? undefined : hosts.find((host) => fits(host, host.free));
    const { priority = 0, preemptionPolicy } = pod.spec ?? {};
    if (found || priority <= lowestPriority || preemptionPolicy === 'Never') return found;
    return hosts.find((host) => fits(host, freeAfterPreempting(host, priority)));
  }

  private constraintsOf({ metadata: { namespace }, spec }: Pod): Constraints {
    const volumes: NodeSelector[] = [];
    for (const name of claimsOf(spec)) {
      const claim = this.snapshot.get('PersistentVolumeClaim', name, namespace);
      const required = this.snapshot.get('PersistentVolume', claim?.spec?.volumeName)?.spec?.nodeAffinity?.required;
      if (required) volumes.push(required);
    }
    return {
      // Every pod is given two tolerations for the taints of a node that is down, which do not count here.
      tolerations: spec?.tolerations?.filter(({ key }) => key === undefined || !/\/(not-ready|unreachable)$/.test(key)),
      nodeSelector: spec?.nodeSelector,
      affinity: spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution,
      volumes,
    };
  }

  private readonly isPresent = (pod: Pod): boolean =>
    pod !== this.absent.pod && pod.spec?.nodeName !== this.absent.node;

  /** Whether a node shares the rule's topology domain with one of these running pods or of those hosts. */
  private nearTest(rule: Rule, running: Pod[], landed: { host: Host }[]): (host: Host) => boolean {
    const domainOf = ({ node }: Host) => node.metadata.labels?.[rule.topologyKey];
    const domains = this.neighbours.domainsOf(running, rule);
    const joined = landed.map(({ host }) => domainOf(host));
    return (host) => {
      const domain = domainOf(host);
      return domain !== undefined && (joined.includes(domain) || (domains.get(domain)?.some(this.isPresent) ?? false));
    };
  }

  private neighbourTest(pod: Pod): (host: Host) => Obstacle | undefined {
    const { neighbours, landed } = this;
    const near = (rule: Rule) =>
      this.nearTest(
        rule,
        neighbours.selectedBy(rule),
        landed.filter((other) => selects(rule, other.pod)),
      );
    const avoid = rulesOf(pod, 'podAntiAffinity').map(near);
    for (const { rule, pods } of neighbours.against(pod)) avoid.push(this.nearTest(rule, pods, []));
    for (const other of this.choosy) {
      for (const rule of other.repels) if (selects(rule, pod)) avoid.push(this.nearTest(rule, [], [other]));
    }
    const seek = rulesOf(pod, 'podAffinity')
      .filter((rule) => this.isBinding(rule, pod))
      .map(near);
    const ports = hostPortsOf(pod);
    if (avoid.length + seek.length + ports.length === 0) return ANYWHERE;
    return (host) => {
      if (ports.some((port) => this.isPortTaken(host, port))) return 'port';
      if (avoid.some((isNear) => isNear(host))) return 'anti-affinity';
      return seek.every((isNear) => isNear(host)) ? undefined : 'affinity';
    };
  }

  private isBinding(rule: Rule, pod: Pod): boolean {
    // With some pods unread, the neighbour that it asks for may be among them.
    if (!this.snapshot.knows({ kind: 'Pod' })) return false;
    const exists =
      this.neighbours.selectedBy(rule).some(this.isPresent) || this.landed.some((other) => selects(rule, other.pod));
    // The first of a group that wants to stay together may go anywhere.
    return exists || !selects(rule, pod);
  }

  private isPortTaken(host: Host, port: string): boolean {
    const holder = host.load.ports.get(port);
    if (holder && this.isPresent(holder)) return true;
    return this.landed.some((other) => other.host === host && other.ports.includes(port));
  }
}
