import { STATUS_CODES, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { pipeline, type Duplex } from 'node:stream';
import type { Connection } from '../live/connection';
import { refusalOf } from './allow-list';
import { sendStatus } from './replies';

// The API server's own limit.
const MAX_BODY = 3 * 2 ** 20;

// Nothing else crosses: not the session cookie, and no header that would change who is asking.
const REQUEST_HEADERS = ['accept', 'accept-encoding', 'content-type'];
const REPLY_HEADERS = ['content-type', 'content-encoding', 'retry-after', 'warning'];
const SOCKET_HEADERS = ['connection', 'upgrade', 'origin', 'sec-websocket-protocol'];
const SOCKET_REQUEST_HEADERS = [...SOCKET_HEADERS, 'sec-websocket-key', 'sec-websocket-version'];
const SOCKET_REPLY_HEADERS = [...SOCKET_HEADERS, 'sec-websocket-accept'];

const pick = (headers: IncomingHttpHeaders, names: string[]): Record<string, string> =>
  Object.fromEntries(names.filter((name) => headers[name]).map((name) => [name, String(headers[name])]));

async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY) chunks.push(chunk);
  }
  return size > MAX_BODY ? undefined : Buffer.concat(chunks).toString();
}

/** Streams an answer through. One that is cut short upstream is cut short here, so the page can tell. */
export async function relay(response: ServerResponse, ask: (signal: AbortSignal) => Promise<IncomingMessage>) {
  const abandoned = new AbortController();
  response.once('close', () => response.writableFinished || abandoned.abort());
  try {
    const answer = await ask(abandoned.signal);
    response.writeHead(answer.statusCode ?? 502, pick(answer.headers, REPLY_HEADERS));
    pipeline(answer, response, () => undefined);
  } catch (error) {
    sendStatus(response, 502, (error as Error).message);
  }
}

export interface Upstream {
  connection: Connection;
  allowWrites: boolean;
}

export async function passRequest(upstream: Upstream, url: string, request: IncomingMessage, response: ServerResponse) {
  const { method = 'GET', headers } = request;
  const body = await bodyOf(request);
  if (body === undefined) return sendStatus(response, 413, 'The request is too large.');
  const refusal = refusalOf({ method, url, body, contentType: headers['content-type'] }, upstream.allowWrites);
  if (refusal) return sendStatus(response, 403, refusal);
  const passed = { method, headers: pick(headers, REQUEST_HEADERS), body: method === 'GET' ? undefined : body };
  await relay(response, (signal) => upstream.connection.send(url, { ...passed, signal }));
}

export function refuseSocket(socket: Duplex, code: number): void {
  socket.end(`HTTP/1.1 ${code} ${STATUS_CODES[code]}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`);
}

/** Joins two sockets for as long as both last. */
export function splice(a: Duplex, b: Duplex): void {
  a.on('error', () => b.destroy()).on('close', () => b.destroy());
  b.on('error', () => a.destroy()).on('close', () => a.end());
  a.pipe(b).pipe(a);
}

export async function passSocket({ connection }: Upstream, url: string, request: IncomingMessage, socket: Duplex) {
  const { method = '', headers } = request;
  const isWebSocket = method === 'GET' && headers.upgrade?.toLowerCase() === 'websocket';
  if (!isWebSocket || refusalOf({ method, url, isSocket: true }, false)) return refuseSocket(socket, 403);
  const abandoned = new AbortController();
  socket.once('close', () => abandoned.abort());
  const answer = await connection
    .send(url, { headers: pick(headers, SOCKET_REQUEST_HEADERS), signal: abandoned.signal })
    .catch(() => undefined);
  if (answer?.statusCode !== 101) {
    answer?.destroy();
    return refuseSocket(socket, answer?.statusCode ?? 502);
  }
  const lines = Object.entries(pick(answer.headers, SOCKET_REPLY_HEADERS)).map(([name, value]) => `${name}: ${value}`);
  socket.write(['HTTP/1.1 101 Switching Protocols', ...lines, '', ''].join('\r\n'));
  splice(socket, answer.socket);
}
