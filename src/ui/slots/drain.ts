import { absent } from './absent';

export const NodeDrain = absent<{ node: string }>();
export const PoolDrain = absent<{ pool: string }>();
export const AddOnsView = absent<object>();
