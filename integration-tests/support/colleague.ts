/** Sends an intercepted request first, as a colleague who is a moment quicker. A console wants its CSRF token too. */
export async function sendAhead({ url, method, headers }, body: string) {
  const kept = ['content-type', 'cookie', 'x-csrftoken'].flatMap((name) =>
    headers[name] ? [[name, headers[name]]] : [],
  );
  const response = await fetch(url, { method, body, headers: Object.fromEntries(kept) });
  expect(response.ok, `the colleague's request, answered with ${response.status}`).to.equal(true);
}
