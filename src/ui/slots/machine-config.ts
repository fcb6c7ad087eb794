import { absent } from './absent';

export const PoolDiff = absent<{ pool: string; node?: string }>();
export const KernelArgumentMatrix = absent<object>();
export const NodeKernelArguments = absent<{ node: string }>();
export const PreviewView = absent<object>();
