import type { Condition, KubeObject, LabelSelector } from './meta';

export interface IgnitionFile {
  path?: string;
  mode?: number;
  overwrite?: boolean;
  user?: { name?: string; id?: number };
  group?: { name?: string; id?: number };
  contents?: { source?: string; compression?: string };
  append?: unknown[];
}

export interface IgnitionUnit {
  name?: string;
  enabled?: boolean;
  mask?: boolean;
  contents?: string;
  dropins?: { name?: string; contents?: string }[];
}

export interface IgnitionUser {
  name?: string;
  sshAuthorizedKeys?: string[];
  passwordHash?: string;
  [field: string]: unknown;
}

export interface Ignition {
  ignition?: { version?: string };
  kernelArguments?: unknown;
  passwd?: { users?: IgnitionUser[] | null; groups?: unknown[] };
  storage?: {
    files?: IgnitionFile[] | null;
    disks?: unknown[];
    filesystems?: unknown[];
    raid?: unknown[];
    directories?: unknown[];
    links?: unknown[];
  };
  systemd?: { units?: IgnitionUnit[] };
}

export interface MachineConfigSpec {
  config?: Ignition;
  kernelArguments?: string[] | null;
  extensions?: string[] | null;
  osImageURL?: string;
  baseOSExtensionsContainerImage?: string;
  kernelType?: string;
  fips?: boolean;
}

export interface MachineConfig extends KubeObject {
  spec?: MachineConfigSpec;
}

interface PoolConfiguration {
  name?: string;
  source?: { apiVersion?: string; kind?: string; name?: string }[];
}

export interface MachineConfigPool extends KubeObject {
  spec?: {
    paused?: boolean;
    maxUnavailable?: number | string;
    nodeSelector?: LabelSelector;
    machineConfigSelector?: LabelSelector;
    configuration?: PoolConfiguration;
  };
  status?: {
    observedGeneration?: number;
    machineCount?: number;
    readyMachineCount?: number;
    updatedMachineCount?: number;
    unavailableMachineCount?: number;
    degradedMachineCount?: number;
    configuration?: PoolConfiguration;
    conditions?: Condition[];
    certExpirys?: { bundle?: string; subject?: string; expiry?: string }[];
  };
}

/** `nodes.config.openshift.io/cluster` */
export interface NodeConfig extends KubeObject {
  spec?: { cgroupMode?: string };
}

interface DisruptionRule {
  path?: string;
  name?: string;
  actions?: { type?: string; reload?: { serviceName?: string }; restart?: { serviceName?: string } }[];
}

/** `machineconfigurations.operator.openshift.io/cluster` */
export interface MachineConfiguration extends KubeObject {
  spec?: object;
  status?: {
    nodeDisruptionPolicyStatus?: {
      clusterPolicies?: { files?: DisruptionRule[]; units?: DisruptionRule[]; sshkey?: DisruptionRule };
    };
  };
}

/** The kernel command line that a node booted with. It has the node's name. */
export interface CommandLine extends KubeObject {
  line: string;
  source: 'must-gather' | 'pasted' | 'journal' | 'exec';
  time?: string;
  /** The node's `bootID` when the line was read; a reboot outdates the line. */
  bootID?: string;
}
