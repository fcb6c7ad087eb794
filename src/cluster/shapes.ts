import type { Kind } from './kinds';
import { amount, each, flag, listOf, mapOf, number, record, records, text, texts, truth, type Shape } from './shape';

// The types of objects/, as far as checks rest on them, in a form that can be tested while running.

const words = listOf(text);
const labels = mapOf(text);
const amounts = mapOf(amount);
const reference = record(texts('kind', 'name', 'namespace'));
const requirements = records({ ...texts('key', 'operator'), values: words }, 'key', 'operator');
const selector = record({ matchLabels: labels, matchExpressions: requirements });
const conditions = records(
  { ...texts('type', 'reason', 'message', 'lastTransitionTime'), status: truth },
  'type',
  'status',
);

const metadata = record({
  ...texts('name', 'namespace', 'uid', 'creationTimestamp', 'deletionTimestamp'),
  labels,
  annotations: labels,
  generation: number,
  finalizers: words,
  ownerReferences: records({ ...texts('apiVersion', 'kind', 'name', 'uid'), controller: flag }),
  managedFields: records({ ...texts('manager', 'operation', 'subresource', 'time'), fieldsV1: record({}) }),
});

type Fields = Record<string, Shape>;

const object = (spec: Fields, status: Fields = {}, ...required: string[]): Shape =>
  record(
    {
      metadata,
      spec: record(spec),
      status: record({ conditions, observedGeneration: number, ...status }),
    },
    ...required,
  );

const nodeSelector = record({ nodeSelectorTerms: records(each(requirements, 'matchExpressions', 'matchFields')) });
const resources = record({ requests: amounts, limits: amounts });
const containers = records({
  ...texts('name', 'image', 'restartPolicy'),
  args: words,
  env: records(texts('name', 'value')),
  ports: records({ hostPort: number, protocol: text }),
  resources,
});
const podAffinity = record({
  requiredDuringSchedulingIgnoredDuringExecution: records({
    ...each(selector, 'labelSelector', 'namespaceSelector'),
    ...each(words, 'namespaces', 'matchLabelKeys'),
    topologyKey: text,
  }),
});
const podSpec = {
  ...texts('nodeName', 'priorityClassName'),
  ...each(containers, 'containers', 'initContainers'),
  nodeSelector: labels,
  priority: number,
  overhead: amounts,
  tolerations: records(texts('key', 'operator', 'value', 'effect')),
  affinity: record({
    nodeAffinity: record({ requiredDuringSchedulingIgnoredDuringExecution: nodeSelector }),
    ...each(podAffinity, 'podAffinity', 'podAntiAffinity'),
  }),
  volumes: records({ name: text, persistentVolumeClaim: record(texts('claimName')) }),
};
const containerState = record(each(record(texts('reason', 'message')), 'waiting', 'terminated'));
const containerStatuses = records({ name: text, ready: flag, ...each(containerState, 'state', 'lastState') });
const workload = object(
  {
    replicas: number,
    paused: flag,
    selector,
    strategy: record({ type: text, rollingUpdate: record(each(amount, 'maxSurge', 'maxUnavailable')) }),
    template: record({ metadata, spec: record(podSpec) }),
  },
  each(number, 'replicas', 'readyReplicas', 'availableReplicas', 'updatedReplicas'),
);

const release = { ...texts('version', 'image', 'url'), channels: words };
const configuration = record({ name: text, source: listOf(reference) });
const mirrors = records({ source: text, mirrors: words });
const requestLog = record({
  requestCount: number,
  byNode: records({ byUser: records({ ...texts('username', 'userAgent'), requestCount: number }) }),
});
const webhooks = records({
  ...texts('name', 'failurePolicy'),
  clientConfig: record({ url: text, service: reference }),
  rules: records(each(words, 'apiGroups', 'resources', 'operations')),
});
const ignition = record({
  ignition: record(texts('version')),
  passwd: record({ users: records({ ...texts('name', 'passwordHash'), sshAuthorizedKeys: words }) }),
  storage: record({ files: records({ path: text, mode: number, contents: record(texts('source', 'compression')) }) }),
  systemd: record({
    units: records({
      ...texts('name', 'contents'),
      ...each(flag, 'enabled', 'mask'),
      dropins: records(texts('name', 'contents')),
    }),
  }),
});

export const SHAPES: Record<Kind, Shape> = {
  ClusterVersion: object(
    {
      ...texts('clusterID', 'channel', 'upstream'),
      desiredUpdate: record({ ...release, force: flag }),
      overrides: records({ ...texts('group', 'kind', 'namespace', 'name'), unmanaged: flag }),
    },
    {
      desired: record(release),
      availableUpdates: records(release),
      conditionalUpdates: records({
        release: record(release),
        risks: records(texts('name', 'message', 'url')),
        conditions,
      }),
      history: records({ ...release, ...texts('state', 'startedTime', 'completionTime') }),
    },
  ),
  ClusterOperator: object(
    {},
    {
      versions: records(texts('name', 'version')),
      relatedObjects: records(texts('group', 'resource', 'namespace', 'name')),
    },
  ),
  Infrastructure: object(
    {},
    {
      ...texts('infrastructureName', 'apiServerURL', 'controlPlaneTopology', 'infrastructureTopology', 'platform'),
      platformStatus: record(texts('type')),
    },
  ),
  FeatureGate: object(texts('featureSet')),
  NetworkConfig: object(texts('networkType'), texts('networkType')),
  NodeConfig: object(texts('cgroupMode')),
  CloudCredential: object(texts('credentialsMode')),
  ConfigMap: record({ metadata, data: labels }),
  APIRequestCount: object(
    {},
    { removedInRelease: text, requestCount: number, currentHour: requestLog, last24h: listOf(requestLog) },
  ),
  // Its conditions are a history of phases.
  ClusterServiceVersion: object(texts('displayName', 'version'), {
    ...texts('phase', 'reason', 'message'),
    conditions: records({}),
  }),
  InstallPlan: object({ approval: text, approved: flag, clusterServiceVersionNames: words }, texts('phase')),
  Subscription: object(texts('name', 'channel', 'installPlanApproval'), {
    ...texts('installedCSV', 'currentCSV'),
    installPlanRef: reference,
  }),
  CustomResourceDefinition: object(
    { group: text, versions: records({ name: text, ...each(flag, 'served', 'storage') }) },
    { storedVersions: words },
  ),
  ImageContentSourcePolicy: object({ repositoryDigestMirrors: mirrors }),
  ImageDigestMirrorSet: object({ imageDigestMirrors: mirrors }),
  MachineConfig: object({
    ...texts('osImageURL', 'baseOSExtensionsContainerImage', 'kernelType'),
    ...each(words, 'kernelArguments', 'extensions'),
    config: ignition,
    fips: flag,
  }),
  MachineConfigPool: object(
    { paused: flag, maxUnavailable: amount, ...each(selector, 'nodeSelector', 'machineConfigSelector'), configuration },
    {
      ...each(number, 'machineCount', 'readyMachineCount', 'updatedMachineCount'),
      ...each(number, 'unavailableMachineCount', 'degradedMachineCount'),
      configuration,
      certExpirys: records(texts('bundle', 'subject', 'expiry')),
    },
  ),
  MachineConfiguration: object({}),
  ControllerConfig: object({}, { controllerCertificates: records(texts('bundleFile', 'subject', 'notAfter')) }),
  Node: object(
    { unschedulable: flag, taints: records(texts('key', 'value', 'effect', 'timeAdded')) },
    {
      ...each(amounts, 'capacity', 'allocatable'),
      addresses: records(texts('type', 'address')),
      nodeInfo: record(texts('architecture', 'bootID', 'kubeletVersion', 'operatingSystem', 'osImage')),
    },
  ),
  Event: record({ metadata, ...texts('type', 'reason', 'message', 'lastTimestamp'), involvedObject: reference }),
  // Before Kubernetes 1.19 its conditions had no status.
  CertificateSigningRequest: object(
    { ...texts('signerName', 'username', 'request'), usages: words },
    { conditions: records(texts('type', 'status')) },
  ),
  MachineHealthCheck: object({
    selector,
    maxUnhealthy: amount,
    unhealthyConditions: records(texts('type', 'status', 'timeout')),
  }),
  ValidatingWebhookConfiguration: record({ metadata, webhooks }),
  MutatingWebhookConfiguration: record({ metadata, webhooks }),
  APIService: object({ service: reference }),
  Endpoints: record({ metadata, subsets: records(each(records({}), 'addresses', 'notReadyAddresses')) }),
  CephCluster: object({}, { ceph: record({ health: text, details: mapOf(record(texts('message', 'severity'))) }) }),
  VirtualMachineInstance: object(texts('evictionStrategy'), texts('nodeName', 'phase')),
  Pod: object(podSpec, {
    ...texts('phase', 'reason', 'message'),
    ...each(containerStatuses, 'containerStatuses', 'initContainerStatuses'),
  }),
  PodDisruptionBudget: object(
    { selector, ...each(amount, 'minAvailable', 'maxUnavailable'), unhealthyPodEvictionPolicy: text },
    each(number, 'expectedPods', 'currentHealthy', 'desiredHealthy', 'disruptionsAllowed'),
    // Without it, the budget would seem to guard no pod.
    'spec',
  ),
  Deployment: workload,
  ReplicaSet: workload,
  DaemonSet: workload,
  StatefulSet: workload,
  PersistentVolume: object(
    {
      storageClassName: text,
      capacity: amounts,
      accessModes: words,
      claimRef: reference,
      nodeAffinity: record({ required: nodeSelector }),
    },
    texts('phase'),
  ),
  PersistentVolumeClaim: object(
    { ...texts('volumeName', 'storageClassName'), accessModes: words, resources },
    texts('phase'),
  ),
  StorageClass: record({ metadata, provisioner: text }),
  AWX: object({}, texts('version', 'image')),
  AWXBackup: object(texts('deployment_name', 'backup_pvc'), texts('backupDirectory')),
  Alert: record({ metadata, labels, annotations: labels, ...texts('state', 'activeAt') }),
  PodLog: record({ metadata, text }, 'text'),
  CommandLine: record({ metadata, ...texts('line', 'source', 'time', 'bootID') }, 'line'),
};
