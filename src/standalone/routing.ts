import * as React from 'react';

export const HOME = '/upgrade-readiness';

const KEPT = ['sample', 'pseudolocalization'];

export function homeUrl(changes: Record<string, string> = {}): string {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => KEPT.includes(name));
  const query = new URLSearchParams({ ...Object.fromEntries(kept), ...changes }).toString();
  return query ? `${HOME}?${query}` : HOME;
}

export function go(url: string): void {
  history.pushState(null, '', url);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function useLocation(): URL {
  const [url, setUrl] = React.useState(() => new URL(location.href));
  React.useEffect(() => {
    const update = () => setUrl(new URL(location.href));
    addEventListener('popstate', update);
    return () => removeEventListener('popstate', update);
  }, []);
  return url;
}

/** The object that a console address such as /k8s/cluster/nodes/NAME/TAB stands for. */
export function objectAt(pathname: string): { kind: string; name: string } | undefined {
  const [, reference, name] = /^\/k8s\/cluster\/([^/]+)\/([^/]+)/.exec(pathname) ?? [];
  if (!reference || !name) return undefined;
  const kind = reference === 'nodes' ? 'Node' : reference.slice(reference.lastIndexOf('~') + 1);
  return { kind, name };
}
