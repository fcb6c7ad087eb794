import { checks as addons } from './addons';
import { checks as drain } from './drain';
import { checks as gates } from './gates';
import { checks as hops } from './hops';
import { checks as kernelArguments } from './kernel-arguments';
import { checks as nodes } from './nodes';
import { checks as operators } from './operators';
import { checks as platform } from './platform';
import { checks as pools } from './pools';
import { checks as version } from './version';
import { checks as workloads } from './workloads';

export const ALL_CHECKS = [
  version,
  operators,
  gates,
  hops,
  pools,
  nodes,
  platform,
  kernelArguments,
  drain,
  workloads,
  addons,
].flat();
