import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, normalize } from 'node:path';
import mime from 'mime/lite';

/** A body, whose type follows from the path (HTML without an extension), or a handler. */
export type Route = string | Buffer | ((request: IncomingMessage, response: ServerResponse) => unknown);

export interface Site {
  url: string;
  port: number;
  server: Server;
  /** May be changed while the site runs. */
  routes: Record<string, Route>;
  requests: IncomingMessage[];
  close(): Promise<void>;
}

const REMEMBERED_REQUESTS = 1000;

/** Serves `routes`, then the files of `folder`, on a free loopback port. */
export async function serve(
  routes: Record<string, Route>,
  { folder = '', host = '127.0.0.1', port = 0 } = {},
): Promise<Site> {
  const requests: IncomingMessage[] = [];
  const server = createServer(async (request, response) => {
    if (requests.length < REMEMBERED_REQUESTS) requests.push(request);
    const { pathname } = new URL(`http://site${request.url}`);
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    const file = async () =>
      readFile(join(folder, normalize(decodeURIComponent(pathname)).replace(/[\\/]$/, '/index.html')));
    const body = route ?? (folder ? await file().catch(() => undefined) : undefined);
    if (body === undefined)
      return response.writeHead(404, { 'content-type': 'application/json' }).end('{"error":"not found"}');
    response.writeHead(200, { 'content-type': `${mime.getType(pathname) ?? 'text/html'}; charset=utf-8` }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(port, host, resolve));
  const bound = (server.address() as AddressInfo).port;
  const close = async () => {
    server.close();
    server.closeAllConnections();
  };
  return {
    url: `http://${host.includes(':') ? `[${host}]` : 'localhost'}:${bound}`,
    port: bound,
    server,
    routes,
    requests,
    close,
  };
}
