import type { Condition, KubeObject, Labels } from './meta';

export interface ConfigMap extends KubeObject {
  data?: Labels;
}

export interface Infrastructure extends KubeObject {
  spec?: object;
  status?: {
    infrastructureName?: string;
    apiServerURL?: string;
    controlPlaneTopology?: string;
    infrastructureTopology?: string;
    platform?: string;
    platformStatus?: { type?: string };
  };
}

export interface FeatureGate extends KubeObject {
  spec?: { featureSet?: string };
}

export interface NetworkConfig extends KubeObject {
  spec?: { networkType?: string };
  status?: { networkType?: string };
}

export interface CloudCredential extends KubeObject {
  spec?: { credentialsMode?: string };
}

export interface RequestLog {
  requestCount?: number;
  byNode?: { nodeName?: string; byUser?: { username?: string; userAgent?: string; requestCount?: number }[] }[];
}

export interface APIRequestCount extends KubeObject {
  spec?: object;
  status?: { removedInRelease?: string; requestCount?: number; currentHour?: RequestLog; last24h?: RequestLog[] };
}

export interface ClusterServiceVersion extends KubeObject {
  spec?: { displayName?: string; version?: string };
  status?: { phase?: string; reason?: string; message?: string };
}

export interface InstallPlan extends KubeObject {
  spec?: { approval?: string; approved?: boolean; clusterServiceVersionNames?: string[] };
  status?: { phase?: string; conditions?: Condition[] };
}

export interface Subscription extends KubeObject {
  spec?: { name?: string; channel?: string; source?: string; installPlanApproval?: string };
  status?: {
    installedCSV?: string;
    currentCSV?: string;
    installPlanRef?: { name?: string; namespace?: string };
    conditions?: Condition[];
  };
}

export interface CustomResourceDefinition extends KubeObject {
  spec?: { group?: string; versions?: { name?: string; served?: boolean; deprecated?: boolean; storage?: boolean }[] };
  status?: { storedVersions?: string[] };
}

interface Mirror {
  source?: string;
  mirrors?: string[];
}

export interface MirrorSet extends KubeObject {
  spec?: { repositoryDigestMirrors?: Mirror[]; imageDigestMirrors?: Mirror[] };
}

/** One Prometheus alert. Its name is the alert's name and whatever keeps it apart from others of that name. */
export interface Alert extends KubeObject {
  labels?: Labels;
  annotations?: Labels;
  state?: string;
  activeAt?: string;
}
