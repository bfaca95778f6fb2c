// A stand-in for a RuoYi-Cloud backend, written from reading that backend's source. It must import nothing of ours:
// a client that agreed with its own contracts would prove nothing.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { administrationRoutes } from './administration';
import { refuse, Refused, type Routes, type State } from './routes';
import { seed, type Row, type Version } from './seed';
import { permissionsOf, sessionRoutes } from './session';

interface Options {
  version: Version;
  /** What a proxy strips before the gateway sees a path. Empty for the gateway itself. */
  prefix: string;
  /** A built console to serve beside it, and the headers to serve it with. */
  site?: { folder: string; headers: Record<string, string> };
}

const open = ['GET /code', 'POST /auth/login', 'DELETE /auth/logout'];
const contentTypes = { '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.html': 'text/html' };

/** Writes 64-bit ids as JSON numbers. */
const toJson = (body: Row) =>
  JSON.stringify(body, (_, value) => (typeof value === 'bigint' ? `#${value}#` : value)).replace(/"#(\d+)#"/g, '$1');

export async function startStandIn({ version, prefix, site }: Options) {
  const old = version === 'old';
  const state: State = { version, tables: seed(version), sessions: new Map() };
  const settings = {
    captcha: (old ? {} : { captchaEnabled: true }) as Record<string, boolean>,
    /** The old version's words for a token that it does not know. */
    lostSession: '登录状态已过期',
  };
  /** Each call's method, path and query. */
  const calls: string[] = [];
  /** The calls that this backend does not have. */
  const strays: string[] = [];
  const routes: Routes = { ...administrationRoutes(state), ...sessionRoutes(state, () => settings.captcha) };

  function userOf(token: string) {
    if (!token) refuse('令牌不能为空', old ? 500 : 401);
    return state.sessions.get(token) ?? refuse(settings.lostSession, old ? 500 : 401);
  }

  /** Only adding and listing are checked, which is enough to show both forms of a refusal. */
  function checkPermission(name: string, user: Row) {
    const [, subject] = /^POST \/system\/(\w+)$/.exec(name) ?? /^GET \/system\/(\w+)\/list$/.exec(name) ?? [];
    const needed = `:${subject}:${name.startsWith('POST') ? 'add' : 'list'}`;
    if (subject && !user.admin && !permissionsOf(state, user).some((held) => held.endsWith(needed)))
      refuse('没有权限，请联系管理员授权', old ? 500 : 403);
  }

  async function answer(request: IncomingMessage, path: string, search: URLSearchParams) {
    const name = `${request.method} ${path}`;
    calls.push(search.size > 0 ? `${name}?${search}` : name);
    const id = decodeURIComponent(basename(path));
    const byId = routes[name.replace(/[^/]+$/, ':id')];
    const takesId = /^[\d,]+$/.test(id) || /\/(online|data\/type|configKey)\/[^/]+$/.test(path);
    const handler = routes[name] ?? (takesId ? byId : undefined);
    if (!handler || (name === 'GET /code' && !/text\/plain|\*\/\*/.test(request.headers.accept ?? '*/*'))) {
      strays.push(name);
      if (byId) refuse(`Failed to convert value of type 'java.lang.String'; For input string: "${id}"`);
      return old ? refuse('服务未找到') : undefined;
    }

    const token = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const user = open.includes(name) ? {} : userOf(token);
    checkPermission(name, user);
    const sent = await text(request);
    const isJson = request.headers['content-type']?.includes('json');
    const query = Object.fromEntries([...search, ...new URLSearchParams(isJson ? '' : sent)]);
    return handler({ id, query, body: isJson ? JSON.parse(sent || '{}') : {}, token, user }) ?? {};
  }

  async function serveSite(path: string, response: ServerResponse) {
    if (!site) return void response.writeHead(404).end();
    const file = path.startsWith('/assets/') ? join('assets', basename(path)) : 'index.html';
    const body = await readFile(join(site.folder, file));
    response.writeHead(200, { ...site.headers, 'content-type': contentTypes[extname(file)] ?? 'image/png' }).end(body);
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://stand-in.invalid');
    if (!pathname.startsWith(`${prefix}/`)) return serveSite(pathname, response);
    const reply = await answer(request, pathname.slice(prefix.length), searchParams).catch((error: unknown) => {
      if (error instanceof Refused) return { code: error.code, msg: error.msg };
      throw error;
    });
    if (Buffer.isBuffer(reply)) {
      const type = old ? 'vnd.ms-excel' : 'vnd.openxmlformats-officedocument.spreadsheetml.sheet';
      return void response.writeHead(200, { 'content-type': `application/${type};charset=utf-8` }).end(reply);
    }
    response.writeHead(reply ? 200 : 404, { 'content-type': 'application/json' });
    response.end(
      toJson(reply ? { code: 200, msg: '操作成功', ...reply } : { status: 404, error: 'Not Found', path: pathname }),
    );
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  function stop() {
    server.close().closeAllConnections();
  }
  return { ...state, settings, calls, strays, stop, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;
