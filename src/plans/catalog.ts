import type { Context } from '../cluster/context';
import { plans as addons } from './addons';
import { plans as drain } from './drain';
import { plans as gates } from './gates';
import { plans as guided } from './guided';
import { plans as hops } from './hops';
import { plans as kernelArguments } from './kernel-arguments';
import { plans as nodes } from './nodes';
import { plans as operators } from './operators';
import { plans as platform } from './platform';
import { plans as pools } from './pools';
import { plans as version } from './version';
import { plans as workloads } from './workloads';
import type { Plan, PlanRef } from './plan';

export const ALL_PLANS = [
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
  guided,
].flat();

const byId = new Map(ALL_PLANS.map((definition) => [definition.id, definition]));

/** Undefined for an unknown plan, and for parameters that do not fit this cluster. */
export function buildPlan(context: Context, { id, params }: PlanRef): Plan | undefined {
  const body = byId.get(id)?.build(context, params);
  return body && { id, params, ...body };
}
