import { hostFetch } from './requests';

/** Written by the chart, or by `serve`. */
export interface Settings {
  allowWrites: boolean;
  /** Saved data to show in place of a live cluster. */
  saved?: { url: string; label: string };
  samples?: { id: string; title: string }[];
}

export async function fetchJson<T>(path: string): Promise<T> {
  const response = await hostFetch(path, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response.json();
}

export async function loadSettings(): Promise<Settings> {
  const settings = await fetchJson<Partial<Settings>>('/api/plugins/upgrade-readiness/settings.json');
  return { ...settings, allowWrites: settings.allowWrites === true };
}
