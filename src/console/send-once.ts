import { hostPath } from './host';

const DEADLINE = 30_000;

const csrfToken = (): string => /(?:^|;\s*)csrf-token=([^;]*)/.exec(document.cookie)?.[1] ?? '';

/**
 * One request to the API as the signed-in user. `consoleFetch` repeats a throttled write, so this goes round it, and
 * therefore carries no impersonation: never use it while the console impersonates.
 */
export async function sendOnce(request: { method: string; path: string; contentType?: string; body?: string }) {
  const { method, path, contentType, body } = request;
  const response = await fetch(hostPath(`/api/kubernetes${path}`), {
    method,
    body,
    headers: {
      Accept: 'application/json',
      'X-CSRFToken': csrfToken(),
      ...(contentType && { 'Content-Type': contentType }),
    },
    cache: 'no-store',
    signal: AbortSignal.timeout(DEADLINE),
  });
  const answer: Promise<unknown> = response.json();
  // A success that was cut short is a lost answer; a refusal says enough by its status.
  return { status: response.status, body: await (response.ok ? answer : answer.catch(() => undefined)) };
}
