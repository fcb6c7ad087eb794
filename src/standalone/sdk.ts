const ATTEMPTS_ON_429 = 3;

const refusal = async (response: Response) => {
  // As in a console, a JSON body is used up here and survives only on the error.
  const json = response.headers.get('content-type')?.includes('json') ? await response.json() : undefined;
  return Object.assign(new Error(json?.message ?? response.statusText), { code: response.status, response, json });
};

/** Keeps the habits of the console's function: it throws on any refusal, and repeats a 429 at once. */
export async function consoleFetch(url: string, options: RequestInit = {}): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, { credentials: 'same-origin', ...options });
    if (response.ok) return response;
    if (response.status !== 429 || attempt === ATTEMPTS_ON_429) throw await refusal(response);
  }
}

const store = { getState: () => ({ sdkCore: {} }), subscribe: () => () => undefined };

/** The console's Redux store, of a user who impersonates nobody. */
export const useStore = () => store;
