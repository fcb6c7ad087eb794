import type * as Gates from './objects/gates';
import type * as Machine from './objects/machine-config';
import type * as Nodes from './objects/nodes';
import type * as Version from './objects/version';
import type * as Workloads from './objects/workloads';

export interface Objects {
  ClusterVersion: Version.ClusterVersion;
  ClusterOperator: Version.ClusterOperator;
  Infrastructure: Gates.Infrastructure;
  FeatureGate: Gates.FeatureGate;
  NetworkConfig: Gates.NetworkConfig;
  CloudCredential: Gates.CloudCredential;
  ConfigMap: Gates.ConfigMap;
  APIRequestCount: Gates.APIRequestCount;
  ClusterServiceVersion: Gates.ClusterServiceVersion;
  InstallPlan: Gates.InstallPlan;
  Subscription: Gates.Subscription;
  CustomResourceDefinition: Gates.CustomResourceDefinition;
  ImageContentSourcePolicy: Gates.MirrorSet;
  ImageDigestMirrorSet: Gates.MirrorSet;
  MachineConfig: Machine.MachineConfig;
  MachineConfigPool: Machine.MachineConfigPool;
  MachineConfiguration: Machine.MachineConfiguration;
  NodeConfig: Machine.NodeConfig;
  Node: Nodes.Node;
  Event: Nodes.Event;
  CertificateSigningRequest: Nodes.CertificateSigningRequest;
  MachineHealthCheck: Nodes.MachineHealthCheck;
  ValidatingWebhookConfiguration: Nodes.WebhookConfiguration;
  MutatingWebhookConfiguration: Nodes.WebhookConfiguration;
  APIService: Nodes.APIService;
  Endpoints: Nodes.Endpoints;
  ControllerConfig: Nodes.ControllerConfig;
  CephCluster: Nodes.CephCluster;
  VirtualMachineInstance: Nodes.VirtualMachineInstance;
  Pod: Workloads.Pod;
  PodDisruptionBudget: Workloads.PodDisruptionBudget;
  Deployment: Workloads.Workload;
  ReplicaSet: Workloads.Workload;
  DaemonSet: Workloads.Workload;
  StatefulSet: Workloads.Workload;
  PersistentVolume: Workloads.PersistentVolume;
  PersistentVolumeClaim: Workloads.PersistentVolumeClaim;
  StorageClass: Workloads.StorageClass;
  AWX: Workloads.AWX;
  AWXBackup: Workloads.AWXBackup;
  // Not API objects, but held and asked for in the same way.
  Alert: Gates.Alert;
  PodLog: Nodes.PodLog;
  CommandLine: Machine.CommandLine;
}

export type Kind = keyof Objects;
export type ApiKind = Exclude<Kind, 'Alert' | 'PodLog' | 'CommandLine'>;

export interface KindInfo {
  apiVersion: string;
  plural: string;
  /** The API's own name for it, where ours differs because two groups share that name. */
  kind?: string;
  namespaced?: boolean;
  /** A sound cluster may not serve it, so "absent" means that none exist. */
  optional?: boolean;
  /** How `oc` and `kubectl` name it, where that is not `plural.group`. */
  short?: string;
}

const CONFIG = 'config.openshift.io/v1';
const MCO = 'machineconfiguration.openshift.io/v1';
const OPERATOR = 'operator.openshift.io/v1';
const OLM = 'operators.coreos.com/v1alpha1';
const ADMISSION = 'admissionregistration.k8s.io/v1';
const ADD_ON = { namespaced: true, optional: true };

export const KINDS: Record<ApiKind, KindInfo> = {
  ClusterVersion: { apiVersion: CONFIG, plural: 'clusterversions', short: 'clusterversion' },
  ClusterOperator: { apiVersion: CONFIG, plural: 'clusteroperators', short: 'clusteroperator' },
  Infrastructure: { apiVersion: CONFIG, plural: 'infrastructures' },
  FeatureGate: { apiVersion: CONFIG, plural: 'featuregates' },
  NetworkConfig: { apiVersion: CONFIG, plural: 'networks', kind: 'Network' },
  NodeConfig: { apiVersion: CONFIG, plural: 'nodes', kind: 'Node', optional: true },
  ImageDigestMirrorSet: { apiVersion: CONFIG, plural: 'imagedigestmirrorsets', optional: true },
  ImageContentSourcePolicy: {
    apiVersion: 'operator.openshift.io/v1alpha1',
    plural: 'imagecontentsourcepolicies',
    optional: true,
  },
  CloudCredential: { apiVersion: OPERATOR, plural: 'cloudcredentials', optional: true },
  MachineConfiguration: { apiVersion: OPERATOR, plural: 'machineconfigurations', optional: true },
  APIRequestCount: { apiVersion: 'apiserver.openshift.io/v1', plural: 'apirequestcounts' },
  ClusterServiceVersion: { apiVersion: OLM, plural: 'clusterserviceversions', ...ADD_ON },
  InstallPlan: { apiVersion: OLM, plural: 'installplans', ...ADD_ON },
  Subscription: { apiVersion: OLM, plural: 'subscriptions', ...ADD_ON },
  MachineConfig: { apiVersion: MCO, plural: 'machineconfigs', short: 'machineconfig' },
  MachineConfigPool: { apiVersion: MCO, plural: 'machineconfigpools', short: 'machineconfigpool' },
  ControllerConfig: { apiVersion: MCO, plural: 'controllerconfigs' },
  MachineHealthCheck: { apiVersion: 'machine.openshift.io/v1beta1', plural: 'machinehealthchecks', ...ADD_ON },
  CephCluster: { apiVersion: 'ceph.rook.io/v1', plural: 'cephclusters', ...ADD_ON },
  VirtualMachineInstance: { apiVersion: 'kubevirt.io/v1', plural: 'virtualmachineinstances', ...ADD_ON },
  AWX: { apiVersion: 'awx.ansible.com/v1beta1', plural: 'awxs', ...ADD_ON },
  AWXBackup: { apiVersion: 'awx.ansible.com/v1beta1', plural: 'awxbackups', ...ADD_ON },
  CustomResourceDefinition: {
    apiVersion: 'apiextensions.k8s.io/v1',
    plural: 'customresourcedefinitions',
    short: 'crd',
  },
  CertificateSigningRequest: {
    apiVersion: 'certificates.k8s.io/v1',
    plural: 'certificatesigningrequests',
    short: 'csr',
  },
  ValidatingWebhookConfiguration: { apiVersion: ADMISSION, plural: 'validatingwebhookconfigurations' },
  MutatingWebhookConfiguration: { apiVersion: ADMISSION, plural: 'mutatingwebhookconfigurations' },
  APIService: { apiVersion: 'apiregistration.k8s.io/v1', plural: 'apiservices', short: 'apiservice' },
  StorageClass: { apiVersion: 'storage.k8s.io/v1', plural: 'storageclasses', short: 'storageclass' },
  PodDisruptionBudget: { apiVersion: 'policy/v1', plural: 'poddisruptionbudgets', namespaced: true, short: 'pdb' },
  Deployment: { apiVersion: 'apps/v1', plural: 'deployments', namespaced: true, short: 'deployment' },
  ReplicaSet: { apiVersion: 'apps/v1', plural: 'replicasets', namespaced: true, short: 'replicaset' },
  DaemonSet: { apiVersion: 'apps/v1', plural: 'daemonsets', namespaced: true, short: 'daemonset' },
  StatefulSet: { apiVersion: 'apps/v1', plural: 'statefulsets', namespaced: true, short: 'statefulset' },
  Node: { apiVersion: 'v1', plural: 'nodes', short: 'node' },
  Pod: { apiVersion: 'v1', plural: 'pods', namespaced: true, short: 'pod' },
  Event: { apiVersion: 'v1', plural: 'events', namespaced: true },
  Endpoints: { apiVersion: 'v1', plural: 'endpoints', namespaced: true },
  ConfigMap: { apiVersion: 'v1', plural: 'configmaps', namespaced: true, short: 'configmap' },
  PersistentVolume: { apiVersion: 'v1', plural: 'persistentvolumes', short: 'pv' },
  PersistentVolumeClaim: { apiVersion: 'v1', plural: 'persistentvolumeclaims', namespaced: true, short: 'pvc' },
};

export const API_KINDS = Object.keys(KINDS) as ApiKind[];
export const ALL_KINDS: Kind[] = [...API_KINDS, 'Alert', 'PodLog', 'CommandLine'];

export const isApiKind = (kind: string): kind is ApiKind => Object.hasOwn(KINDS, kind);

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

const byGroupAndKind = new Map(
  API_KINDS.map((kind) => [`${groupOf(KINDS[kind].apiVersion)}/${KINDS[kind].kind ?? kind}`, kind]),
);

/** Our name for an object's kind, in any version of its group; undefined for a kind that nothing reads. */
export const kindOf = (object: { apiVersion?: string; kind?: string }): ApiKind | undefined =>
  byGroupAndKind.get(`${groupOf(String(object.apiVersion ?? ''))}/${object.kind}`);

/** `plural.group`, as RBAC names it. */
export function qualifiedName(kind: ApiKind): string {
  const group = groupOf(KINDS[kind].apiVersion);
  return group ? `${KINDS[kind].plural}.${group}` : KINDS[kind].plural;
}

/** The name on a command line. */
export const resourceName = (kind: ApiKind): string => KINDS[kind].short ?? qualifiedName(kind);

/** The API path of a list or, with a name, of one object. */
export function apiPath({ kind, namespace, name }: { kind: ApiKind; namespace?: string; name?: string }): string {
  const { apiVersion, plural } = KINDS[kind];
  const root = groupOf(apiVersion) ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${root}${scope}/${plural}${name ? `/${encodeURIComponent(name)}` : ''}`;
}
