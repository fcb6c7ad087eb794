interface ServerFlags {
  basePath?: string;
  /** Set by our own host, which has no pages but ours. */
  standalone?: boolean;
}

const flags = (): ServerFlags => (window as { SERVER_FLAGS?: ServerFlags }).SERVER_FLAGS ?? {};

/** A path from the console's root, which need not be the server's. */
export const hostPath = (path: string): string => (flags().basePath ?? '/').replace(/\/$/, '') + path;

export const isStandalone = (): boolean => flags().standalone === true;

/** Works in every router that a console has had, and imports none. */
export function navigate(url: string): void {
  history.pushState(null, '', url);
  dispatchEvent(new PopStateEvent('popstate'));
}
