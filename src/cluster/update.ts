import { uniqueBy } from './collections';
import type { ClusterVersion } from './objects/version';
import type { Ref } from './ref';
import type { Snapshot } from './snapshot';
import { compareMinors, compareVersions, parseVersion, type Version } from './version';

export const CLUSTER_VERSION: Ref<'ClusterVersion'> = { kind: 'ClusterVersion', name: 'version' };

export interface Target {
  version: string;
  image?: string;
  /** How it stands to the version being left. `minor` covers every later minor or major release. */
  step: 'patch' | 'minor' | 'same' | 'downgrade';
  /** `requested` is asked for in `spec` and not yet accepted; `under-way` is accepted. */
  offer: 'under-way' | 'requested' | 'recommended' | 'conditional' | 'unlisted';
}

export interface UpdateState {
  /** The version being left: the newest that completed, else the one being installed. */
  version?: string;
  parsed?: Version;
  updating: boolean;
  /** No version has ever completed. */
  installing: boolean;
  /** The update under way first, then newest first. */
  targets: Target[];
}

export const clusterVersionOf = (snapshot: Snapshot): ClusterVersion | undefined =>
  snapshot.find(CLUSTER_VERSION) ?? snapshot.list('ClusterVersion')[0];

function stepBetween(from: string | undefined, to: string): Target['step'] {
  const [a, b] = [parseVersion(from), parseVersion(to)];
  // With either end unknown, assume the step that more gates apply to.
  if (!a || !b || compareMinors(b, a) > 0) return 'minor';
  const order = compareVersions(to, from);
  return order > 0 ? 'patch' : order === 0 ? 'same' : 'downgrade';
}

const listOf = <T>(value: T[] | null | undefined): T[] => (Array.isArray(value) ? value.filter(Boolean) : []);

export function updateState(snapshot: Snapshot): UpdateState {
  const { spec, status } = clusterVersionOf(snapshot) ?? {};
  const history = listOf(status?.history);
  const completed = history.find((entry) => entry.state === 'Completed');
  const updating = history[0]?.state === 'Partial';
  const version = completed?.version ?? history.at(-1)?.version ?? status?.desired?.version;

  const offered = (offer: Target['offer'], release?: { version?: string; image?: string }): Target[] =>
    typeof release?.version === 'string' && release.version
      ? [{ version: release.version, image: release.image, step: stepBetween(version, release.version), offer }]
      : [];
  const listed = [
    ...listOf(status?.availableUpdates).flatMap((release) => offered('recommended', release)),
    ...listOf(status?.conditionalUpdates).flatMap(({ release }) => offered('conditional', release)),
  ].sort((a, b) => compareVersions(b.version, a.version));
  const wanted = spec?.desiredUpdate;
  const wantedVersion = wanted?.version || listed.find(({ image }) => image && image === wanted?.image)?.version;
  const targets = [
    ...(updating ? offered('under-way', history[0]) : []),
    ...(wantedVersion !== status?.desired?.version ? offered('requested', { ...wanted, version: wantedVersion }) : []),
    ...listed,
  ];
  return {
    version,
    parsed: parseVersion(version),
    updating,
    installing: updating && !completed,
    targets: uniqueBy(targets, (target) => target.version),
  };
}

/** The version asked for; else the update under way or requested; else the newest recommended one. */
export function chooseTarget({ version, targets }: UpdateState, asked?: string): Target | undefined {
  if (!asked) return targets.find(({ offer }) => offer !== 'conditional');
  const listed = targets.find((target) => target.version === asked);
  return listed ?? { version: asked, step: stepBetween(version, asked), offer: 'unlisted' };
}
