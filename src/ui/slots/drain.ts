import { lazyPart } from '../shared/Part';

export const NodeDrain = lazyPart(async () => (await import('../drain/NodeDrain')).NodeDrain);
export const PoolDrain = lazyPart(async () => (await import('../drain/PoolDrain')).PoolDrain);
export const AddOnsView = lazyPart(async () => (await import('../addons/AddOnsView')).AddOnsView);
