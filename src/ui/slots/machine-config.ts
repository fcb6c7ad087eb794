import { lazyPart } from '../shared/Part';

export const PoolDiff = lazyPart(async () => (await import('../diff/PoolDiff')).PoolDiff);
export const KernelArgumentMatrix = lazyPart(
  async () => (await import('../kernel-arguments/KernelArgumentMatrix')).KernelArgumentMatrix,
);
export const NodeKernelArguments = lazyPart(
  async () => (await import('../kernel-arguments/NodeKernelArguments')).NodeKernelArguments,
);
export const PreviewView = lazyPart(async () => (await import('../preview/PreviewView')).PreviewView);
