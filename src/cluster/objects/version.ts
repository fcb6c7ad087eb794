import type { Condition, KubeObject } from './meta';

export interface Release {
  version?: string;
  image?: string;
  url?: string;
  channels?: string[];
}

export interface ClusterVersion extends KubeObject {
  spec?: {
    clusterID?: string;
    channel?: string;
    upstream?: string;
    desiredUpdate?: { version?: string; image?: string; force?: boolean };
    overrides?: { group?: string; kind?: string; namespace?: string; name?: string; unmanaged?: boolean }[];
  };
  status?: {
    desired?: Release;
    observedGeneration?: number;
    versionHash?: string;
    availableUpdates?: Release[] | null;
    conditionalUpdates?: {
      release?: Release;
      risks?: { name?: string; message?: string; url?: string; matchingRules?: unknown[] }[];
      conditions?: Condition[];
    }[];
    history?: (Release & {
      state?: string;
      startedTime?: string;
      completionTime?: string | null;
      verified?: boolean;
    })[];
    conditions?: Condition[];
  };
}

export interface ClusterOperator extends KubeObject {
  spec?: object;
  status?: {
    conditions?: Condition[];
    versions?: { name?: string; version?: string }[];
    relatedObjects?: { group?: string; resource?: string; namespace?: string; name?: string }[];
  };
}
