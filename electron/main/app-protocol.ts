import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol, type Session } from 'electron';
import { apiBase } from '@shared/core/api/route';
import { contentPolicy } from '@shared/core/content-policy';
import type { Api } from './remote-server';

export const appOrigin = 'app://toolcrib';

/** Node gives app:// URLs the origin "null", so the parts are compared. */
export function isAppUrl(text: string): boolean {
  const url = URL.parse(text);
  return `${url?.protocol}//${url?.host}` === appOrigin;
}

/** Must run before the app is ready. */
export function declareAppScheme() {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: 'app',
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
    },
  ]);
}

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

async function serveConsole(path: string): Promise<Response> {
  // The pattern admits no separator and no escape, so a request cannot leave the folder.
  const asset = /^\/assets\/[\w-][\w.-]*$/.test(path);
  const file = join(import.meta.dirname, '../renderer', asset ? path : 'index.html');
  const body = await readFile(file).catch(() => undefined);
  if (!body) return new Response(null, { status: 404 });
  const type = contentTypes[extname(file)] ?? 'application/octet-stream';
  return new Response(body, {
    headers: { 'content-type': type, 'content-security-policy': contentPolicy, 'x-content-type-options': 'nosniff' },
  });
}

/**
 * Uses Node's fetch, not Electron's: that one never closes an event stream which the page has left, so that after six
 * reloads every request hangs. Node's also ignores the system proxy, which would hide a server on the workshop's LAN.
 */
async function forward(request: Request, target: string, send: Api['fetch'] = fetch): Promise<Response> {
  const headers = new Headers(request.headers);
  for (const name of ['origin', 'referer', 'host']) headers.delete(name);
  const body = request.body && (await request.arrayBuffer());
  try {
    const response = await send(target, {
      method: request.method,
      headers,
      body,
      redirect: 'manual',
      signal: request.signal,
    });
    const replyHeaders = new Headers(response.headers);
    // fetch has already unpacked the body.
    if (replyHeaders.has('content-encoding'))
      for (const name of ['content-encoding', 'content-length']) replyHeaders.delete(name);
    return new Response(response.body, { status: response.status, headers: replyHeaders });
  } catch {
    return Response.error();
  }
}

/** Serves the console at app://toolcrib, and forwards its /api to the chosen server, which therefore needs no CORS. */
export function serveAppScheme(
  session: Session,
  findApi: () => Promise<Api | undefined>,
  devServer: string | undefined,
) {
  session.protocol.handle('app', async (request) => {
    if (!isAppUrl(request.url)) return new Response(null, { status: 404 });
    const { pathname, search } = new URL(request.url);
    // The development server also serves the renderer's own `api` folder there.
    const isSource = !!devServer && /\.tsx?$/.test(pathname);
    if (isSource || !pathname.startsWith(`${apiBase}/`))
      return devServer ? forward(request, devServer + pathname + search) : serveConsole(pathname);

    const api = await findApi();
    if (!api) return Response.error();
    const response = await forward(request, api.base + pathname.slice(apiBase.length) + search, api.fetch);
    // Whatever a server sends, it is data: it never runs as a page with the bridge.
    if (response.type !== 'error') response.headers.set('content-security-policy', "default-src 'none'; sandbox");
    return response;
  });
}
