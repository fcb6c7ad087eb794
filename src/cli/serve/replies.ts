import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

export function sendText(response: ServerResponse, code: number, text: string): void {
  response.writeHead(code, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

export function sendJson(response: ServerResponse, value: unknown, code = 200): void {
  const body = JSON.stringify(value);
  response.writeHead(code, { 'content-type': 'application/json' }).end(body);
}

/** A failure in the API server's own form, which the page already understands. */
export function sendStatus(response: ServerResponse, code: number, message: string): void {
  sendJson(response, { apiVersion: 'v1', kind: 'Status', status: 'Failure', code, message }, code);
}

const isPlainPath = (file: string) => file.split('/').every((segment) => /^[\w@~-][\w@~.-]*$/.test(segment));

export async function sendFile(response: ServerResponse, folder: string, file: string): Promise<void> {
  const content = isPlainPath(file) && (await readFile(join(folder, file)).catch(() => undefined));
  if (!content) return sendText(response, 404, 'There is no such file.');
  response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' }).end(content);
}
