import type { Condition, KubeObject, Labels, LabelSelector } from './meta';

export interface Taint {
  key?: string;
  value?: string;
  effect?: string;
  timeAdded?: string;
}

export interface Node extends KubeObject {
  spec?: { unschedulable?: boolean; taints?: Taint[] };
  status?: {
    capacity?: Labels;
    allocatable?: Labels;
    addresses?: { type?: string; address?: string }[];
    conditions?: Condition[];
    nodeInfo?: {
      architecture?: string;
      bootID?: string;
      machineID?: string;
      kernelVersion?: string;
      kubeletVersion?: string;
      containerRuntimeVersion?: string;
      operatingSystem?: string;
      osImage?: string;
    };
  };
}

export interface Event extends KubeObject {
  type?: string;
  reason?: string;
  message?: string;
  count?: number;
  lastTimestamp?: string;
  involvedObject?: { kind?: string; name?: string; namespace?: string };
}

export interface CertificateSigningRequest extends KubeObject {
  spec?: { signerName?: string; username?: string; request?: string; usages?: string[] };
  status?: { conditions?: Condition[] };
}

export interface MachineHealthCheck extends KubeObject {
  spec?: {
    selector?: LabelSelector;
    maxUnhealthy?: number | string;
    unhealthyConditions?: { type?: string; status?: string; timeout?: string }[];
  };
  status?: { expectedMachines?: number; currentHealthy?: number };
}

interface ServiceReference {
  namespace?: string;
  name?: string;
  port?: number;
}

export interface WebhookConfiguration extends KubeObject {
  webhooks?: {
    name?: string;
    failurePolicy?: string;
    clientConfig?: { url?: string; service?: ServiceReference };
    rules?: { apiGroups?: string[]; resources?: string[]; operations?: string[] }[];
  }[];
}

export interface APIService extends KubeObject {
  spec?: { service?: ServiceReference | null };
  status?: { conditions?: Condition[] };
}

export interface Endpoints extends KubeObject {
  subsets?: { addresses?: { ip?: string }[]; notReadyAddresses?: { ip?: string }[] }[];
}

export interface ControllerConfig extends KubeObject {
  status?: {
    controllerCertificates?: { bundleFile?: string; subject?: string; notBefore?: string; notAfter?: string }[];
  };
}

export interface CephCluster extends KubeObject {
  status?: { ceph?: { health?: string; details?: Record<string, { message?: string; severity?: string }> } };
}

export interface VirtualMachineInstance extends KubeObject {
  spec?: { evictionStrategy?: string };
  status?: { nodeName?: string; phase?: string; conditions?: Condition[] };
}

/** The end of one container's log, named `POD/CONTAINER`. */
export interface PodLog extends KubeObject {
  text: string;
}
