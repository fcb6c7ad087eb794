import { API_KINDS, apiPath, kindOf, KINDS } from '../../../src/cluster/kinds';
import { Table } from '../../../src/cluster/table';

/** What differs from run to run, or by who wrote it, is left out. */
export function essence(object) {
  if (!object) return undefined;
  const { managedFields, resourceVersion, generation, uid, creationTimestamp, ...metadata } = object.metadata;
  const { 'deprecated.daemonset.template.generation': counter, ...annotations } = metadata.annotations ?? {};
  const { lastPhaseTransitionTime, ...status } = object.status ?? {};
  return { ...object, metadata: { ...metadata, annotations }, status };
}

export const sendAs =
  (cluster, user = 'admin') =>
  ({ method, path, body }) =>
    cluster.request(method, path, body && JSON.parse(body), user);

export async function fetchObject(cluster, ref) {
  const { status, body } = await cluster.request('GET', apiPath(ref));
  return status === 200 ? body : undefined;
}

/** Loads a snapshot into the API server, and gives it back as the server holds it, defaults and all. */
export async function stage(cluster, snapshot) {
  await cluster.reset();
  await cluster.load(API_KINDS.flatMap((kind) => snapshot.list(kind)));
  let staged = snapshot;
  for (const kind of API_KINDS.filter((each) => snapshot.list(each).length > 0)) {
    const { apiVersion, kind: apiKind = kind } = KINDS[kind];
    const served = (await cluster.list({ apiVersion, kind: apiKind })).filter(({ metadata }) =>
      snapshot.find({ kind, ...metadata }),
    );
    staged = staged.withTable(kind, Table.of([...snapshot.list(kind), ...served], snapshot.table(kind).known));
  }
  return staged;
}

export async function reread(cluster, snapshot, ref) {
  const object = await fetchObject(cluster, ref);
  return object ? snapshot.with(kindOf(object), object) : snapshot.without(ref);
}

/** The API server runs no controllers, so the test plays them: it writes what the step's `effect` says they do. */
export async function playControllers(cluster, before, step) {
  const after = step.effect?.(before) ?? before;
  for (const kind of API_KINDS) {
    const changed = after.list(kind).filter((object) => object !== before.find({ kind, ...object.metadata }));
    const gone = before.list(kind).filter(({ metadata }) => !after.find({ kind, ...metadata }));
    // Much of a pod cannot be changed in place.
    const replaced = kind === 'Pod' ? changed.filter(({ metadata }) => before.find({ kind, ...metadata })) : [];
    for (const object of [...gone, ...replaced]) if (await cluster.get(object)) await cluster.remove(object);
    if (changed.length > 0) await cluster.load(changed);
  }
  return after;
}

/** Without these, PowerShell calls home as it starts. */
export const QUIET_POWERSHELL = {
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};
