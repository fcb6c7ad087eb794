import { API_KINDS, groupOf, KINDS, type ApiKind, type Kind } from '../../cluster/kinds';
import { isKeptConfigMap, isSearchedLog } from './keep';

/** What a path says about its file. */
export type Place = {
  /** The folder of the must-gather, inspect or Insights dump that it belongs to. */
  root?: string;
} & (
  | { type: 'skip' }
  | { type: 'timestamp' }
  | { type: 'alerts' }
  | { type: 'log'; namespace: string; pod: string; container: string; searched: boolean }
  | { type: 'command-line'; node: string }
  | { type: 'config-map-key'; namespace: string; name: string; key: string }
  | { type: 'insights-events' }
  | { type: 'objects'; layout: 'inspect' | 'insights' | 'log-bundle'; kind: Kind; namespace?: string }
  /** Only its content can tell. */
  | { type: 'loose' }
);

const SKIP: Place = { type: 'skip' };

const byGroupAndPlural = new Map(
  API_KINDS.map((kind) => [`${groupOf(KINDS[kind].apiVersion) || 'core'}/${KINDS[kind].plural}`, kind]),
);

const ABBREVIATIONS: Record<string, ApiKind> = {
  cv: 'ClusterVersion',
  co: 'ClusterOperator',
  mc: 'MachineConfig',
  mcp: 'MachineConfigPool',
  csv: 'ClusterServiceVersion',
  nodes: 'Node',
};

const byFileName = new Map<string, ApiKind>([
  ...API_KINDS.flatMap((kind) =>
    [kind.toLowerCase(), KINDS[kind].plural, KINDS[kind].short ?? kind].map((name) => [name, kind] as const),
  ),
  ...Object.entries(ABBREVIATIONS),
]);

/** The kind that a name such as `pods.yaml` or `mcp.txt` suggests. */
export const kindNamedBy = (path: string): ApiKind | undefined =>
  byFileName.get(/([^/.]*)[^/]*$/.exec(path)?.[1]?.toLowerCase() ?? '');

const logPlace = (root: string | undefined, namespace: string, pod: string, container: string): Place =>
  namespace.startsWith('openshift')
    ? { type: 'log', root, namespace, pod, container, searched: isSearchedLog(namespace, container) }
    : SKIP;

// oc, pkg/cli/admin/inspect: GROUP/PLURAL.yaml holds a list, GROUP/PLURAL/NAME.yaml one object.
const INSPECT =
  /^(.*\/|)(?:cluster-scoped-resources|namespaces\/([^/]+))\/(core|apps|policy|batch|autoscaling|[^/]+\.[^/]+)\/([^/.]+)(?:\/[^/]+)?\.(?:yaml|json)$/;
const INSPECT_POD = /^(.*\/|)namespaces\/([^/]+)\/pods\/([^/]+)\/(.+)$/;

function inspectPlace(path: string): Place | undefined {
  const [, podRoot, podNamespace = '', pod, rest = ''] = INSPECT_POD.exec(path) ?? [];
  if (pod) {
    const container = /^([^/]+)\/\1\/logs\/current\.log$/.exec(rest)?.[1];
    if (container) return logPlace(undefined, podNamespace, pod, container);
    if (rest !== `${pod}.yaml`) return SKIP;
    return { type: 'objects', layout: 'inspect', root: podRoot, kind: 'Pod', namespace: podNamespace };
  }
  const [, root, namespace, group, plural] = INSPECT.exec(path) ?? [];
  if (root === undefined) return /(?:^|\/)namespaces\/([^/]+)\/\1\.yaml$/.test(path) ? SKIP : undefined;
  const kind = byGroupAndPlural.get(`${group}/${plural}`);
  if (!kind || (kind === 'ConfigMap' && !isKeptConfigMap(namespace))) return { type: 'skip', root };
  return { type: 'objects', layout: 'inspect', root, kind, namespace };
}

// insights-operator, docs/gathered-data.md. Most of these files do not say their kind.
const INSIGHTS: [RegExp, ApiKind][] = [
  [/^version$/, 'ClusterVersion'],
  [/^infrastructure$/, 'Infrastructure'],
  [/^featuregate$/, 'FeatureGate'],
  [/^network$/, 'NetworkConfig'],
  [/^clusteroperator\/[^/]+$/, 'ClusterOperator'],
  [/^clusteroperator\/operator\.openshift\.io\/cloudcredential\/[^/]+$/, 'CloudCredential'],
  [/^node\/[^/]+$/, 'Node'],
  [/^machineconfigpools\/[^/]+$/, 'MachineConfigPool'],
  [/^machineconfigs\/[^/]+$/, 'MachineConfig'],
  [/^machinehealthchecks\/[^/]+\/[^/]+$/, 'MachineHealthCheck'],
  [/^pod\/[^/]+\/[^/]+$/, 'Pod'],
  [/^pdbs\/.+$/, 'PodDisruptionBudget'],
  [/^validatingwebhookconfigurations\/[^/]+$/, 'ValidatingWebhookConfiguration'],
  [/^mutatingwebhookconfigurations\/[^/]+$/, 'MutatingWebhookConfiguration'],
  [/^storage\/storageclasses\/[^/]+$/, 'StorageClass'],
];

function insightsPlace(path: string): Place | undefined {
  const [, root, rest = ''] = /^(.*\/|)config\/(.+)$/.exec(path) ?? [];
  if (root === undefined)
    return /(?:^|\/)events\/openshift[^/]*\.json$/.test(path) ? { type: 'insights-events' } : undefined;
  const [, logNamespace = '', pod = '', container] =
    /^pod\/([^/]+)\/logs\/([^/]+)\/([^/]+)_current\.log$/.exec(rest) ?? [];
  if (container) return logPlace(root, logNamespace, pod, container);
  const [, namespace = '', name = '', key] = /^configmaps\/([^/]+)\/([^/]+)\/([^/]+)$/.exec(rest) ?? [];
  if (key) return isKeptConfigMap(namespace, name) ? { type: 'config-map-key', root, namespace, name, key } : SKIP;
  if (rest === 'alerts.json') return { type: 'alerts' };
  const kind = rest.endsWith('.json') && INSIGHTS.find(([pattern]) => pattern.test(rest.slice(0, -5)))?.[1];
  return kind ? { type: 'objects', layout: 'insights', root, kind } : undefined;
}

// installer, data/data/bootstrap/files/usr/local/bin/installer-gather.sh. Its other folders hold the manifests that
// the installer meant to apply, which are not the state of the cluster.
function logBundlePlace(path: string): Place | undefined {
  const inside = /(?:^|\/)log-bundle-\d+\/(?!.*log-bundle-\d+[/.])(.+)$/.exec(path)?.[1];
  if (inside === undefined) return undefined;
  const kind = /^resources\/[^/]+\.json$/.test(inside) ? kindNamedBy(inside) : undefined;
  return kind ? { type: 'objects', layout: 'log-bundle', kind } : SKIP;
}

const NEVER_NEEDED = [
  /(?:^|\/)(?:audit_logs|host_service_logs|network_logs|etcd_info|static-pods|insights-data|rendered-assets)\//,
  /(?:^|\/)(?:__MACOSX\/|\.git\/|\._[^/]*$)/,
  /(?:^|\/)nodes\/[^/]+\/[^/]+(?<!\.yaml|\.json)$/,
  /\.(?:log|logs|log\.gz|html|md|png|jpe?g|pdf|sh|crt|key|pem|stderr)$/,
];

export function placeOf(path: string): Place {
  const node = /(?:^|\/)nodes\/([^/]+)\/proc_cmdline$/.exec(path)?.[1];
  if (node) return { type: 'command-line', node };
  const known = inspectPlace(path) ?? logBundlePlace(path);
  if (known) return known;
  if (/(?:^|\/)timestamp(?:\.txt)?$/.test(path)) return { type: 'timestamp' };
  if (/(?:^|\/)monitoring\/(?:prometheus\/)?(?:alerts|rules)\.json$/.test(path)) return { type: 'alerts' };
  return insightsPlace(path) ?? (NEVER_NEEDED.some((pattern) => pattern.test(path)) ? SKIP : { type: 'loose' });
}
