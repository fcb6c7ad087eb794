import type { Condition, KubeObject, Labels, LabelSelector, Requirement } from './meta';

export interface Container {
  name?: string;
  image?: string;
  command?: string[];
  args?: string[];
  env?: { name?: string; value?: string }[];
  ports?: { containerPort?: number; hostPort?: number; protocol?: string }[];
  restartPolicy?: string;
  resources?: { requests?: Labels; limits?: Labels };
}

export interface NodeSelector {
  nodeSelectorTerms?: { matchExpressions?: Requirement[]; matchFields?: Requirement[] }[];
}

export interface AffinityTerm {
  labelSelector?: LabelSelector;
  matchLabelKeys?: string[];
  namespaces?: string[];
  namespaceSelector?: LabelSelector;
  topologyKey?: string;
}

interface PodAffinity {
  requiredDuringSchedulingIgnoredDuringExecution?: AffinityTerm[];
}

export interface PodSpec {
  nodeName?: string;
  nodeSelector?: Labels;
  priority?: number;
  priorityClassName?: string;
  preemptionPolicy?: string;
  overhead?: Labels;
  containers?: Container[];
  initContainers?: Container[];
  tolerations?: { key?: string; operator?: string; value?: string; effect?: string }[];
  affinity?: {
    nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector };
    podAffinity?: PodAffinity;
    podAntiAffinity?: PodAffinity;
  };
  volumes?: { name?: string; emptyDir?: object; persistentVolumeClaim?: { claimName?: string } }[];
}

interface ContainerState {
  waiting?: { reason?: string; message?: string };
  terminated?: { reason?: string; message?: string; exitCode?: number };
}

interface ContainerStatus {
  name?: string;
  ready?: boolean;
  restartCount?: number;
  state?: ContainerState;
  lastState?: ContainerState;
}

export interface Pod extends KubeObject {
  spec?: PodSpec;
  status?: {
    phase?: string;
    reason?: string;
    message?: string;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
    initContainerStatuses?: ContainerStatus[];
  };
}

export interface PodDisruptionBudget extends KubeObject {
  spec?: {
    selector?: LabelSelector;
    minAvailable?: number | string;
    maxUnavailable?: number | string;
    unhealthyPodEvictionPolicy?: string;
  };
  status?: {
    observedGeneration?: number;
    expectedPods?: number;
    currentHealthy?: number;
    desiredHealthy?: number;
    disruptionsAllowed?: number;
    conditions?: Condition[];
  };
}

/** A Deployment, ReplicaSet, DaemonSet or StatefulSet. */
export interface Workload extends KubeObject {
  spec?: {
    replicas?: number;
    paused?: boolean;
    selector?: LabelSelector;
    strategy?: { type?: string; rollingUpdate?: { maxSurge?: number | string; maxUnavailable?: number | string } };
    template?: { metadata?: { labels?: Labels }; spec?: PodSpec };
  };
  status?: {
    observedGeneration?: number;
    replicas?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    updatedReplicas?: number;
    conditions?: Condition[];
  };
}

export interface PersistentVolume extends KubeObject {
  spec?: {
    storageClassName?: string;
    capacity?: Labels;
    accessModes?: string[];
    claimRef?: { namespace?: string; name?: string };
    hostPath?: { path?: string; type?: string };
    persistentVolumeReclaimPolicy?: string;
    nodeAffinity?: { required?: NodeSelector };
  };
  status?: { phase?: string };
}

export interface PersistentVolumeClaim extends KubeObject {
  spec?: { volumeName?: string; storageClassName?: string; accessModes?: string[]; resources?: { requests?: Labels } };
  status?: { phase?: string };
}

export interface StorageClass extends KubeObject {
  provisioner?: string;
}

export interface AWX extends KubeObject {
  spec?: Record<string, unknown>;
  status?: { version?: string; image?: string; upgradedPostgresVersion?: string; conditions?: Condition[] };
}

export interface AWXBackup extends KubeObject {
  spec?: { deployment_name?: string; backup_pvc?: string };
  status?: { backupDirectory?: string; conditions?: Condition[] };
}
