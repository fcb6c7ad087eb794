const FACTORS: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
};
const BINARY = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** Cores or bytes; undefined for what is no Kubernetes quantity. */
export function parseQuantity(quantity: string | number | undefined): number | undefined {
  const match = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)([KMGTPE]i|[numkMGTPE])?$/.exec(String(quantity));
  if (!match) return undefined;
  const suffix = match[2] ?? '';
  const value = Number(match[1]) * (FACTORS[suffix] ?? 1024 ** (BINARY.indexOf(suffix) + 1));
  return Number.isFinite(value) ? value : undefined;
}

export const bytesText = (bytes: number): string =>
  bytes >= 2 ** 30 ? `${Number((bytes / 2 ** 30).toFixed(1))} GiB` : `${Math.round(bytes / 2 ** 20)} MiB`;

/** A count or a percentage of `total`, as budgets, rollouts and pools write them. */
export function scaled(value: number | string, total: number, round: (exact: number) => number): number {
  return typeof value === 'string' && value.endsWith('%') ? round((parseFloat(value) * total) / 100) : Number(value);
}
