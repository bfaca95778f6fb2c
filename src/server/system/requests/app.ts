import formBody from '@fastify/formbody';
import multipart from '@fastify/multipart';
import staticFiles from '@fastify/static';
import fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
} from 'fastify';
import { apiBase } from '@shared/core/api/route';
import { contentPolicy, terminalPolicy } from '@shared/core/content-policy';
import { terminalPath } from '@shared/core/terminal-path';
import { session } from '@shared/system/session';
import type { Services } from '@server/core/context';
import { encryptPort, type PlainHttpRules } from '@server/core/http/encrypted-port';
import { describeApi } from '@server/core/http/openapi';
import type { Credentials } from '@server/core/http/own-certificate';
import { sendRefusal } from '@server/core/http/reply';
import { maxBodyBytes, toRefusal } from '@server/core/http/to-refusal';
import { endpointsOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { version } from '../../../../package.json';
import { eventStreams } from './event-stream';
import { routeServer, routesOf, type ServeOptions } from './serve';

export interface AppOptions extends ServeOptions {
  /** The built console, to serve to browsers. */
  consoleFolder?: string;
  /** With these the app serves only HTTPS, but for what `plainHttpRules` admits. */
  https?: Credentials;
  plainHttpRules?: PlainHttpRules;
  /** The addresses of the reverse proxies whose `X-Forwarded-For` names the client. */
  trustProxy?: string[];
}

function refuse(error: unknown, request: FastifyRequest, reply: FastifyReply) {
  const refusal = toRefusal(error);
  if (refusal.details.code === 500)
    request.log.error({ err: error, route: request.routeOptions.url }, 'request failed');
  void sendRefusal(request, reply, refusal);
}

/** Many clients name JSON as the type of a request that has no body. */
function acceptEmptyJson(app: FastifyInstance) {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (body === '') done(null, {});
    else void parse(request, body, done);
  });
}

/** How long the requests that are under way have to end, once the server is closing. */
export const drainingTime = 10_000;

/** Makes `app.close()` wait for the requests under way, but not for ever, and not for connections that carry none. */
function drainOnClose(app: FastifyInstance) {
  let underWay = 0;
  let timer: NodeJS.Timeout | undefined;

  app.addHook('onRequest', (_request, reply, done) => {
    underWay += 1;
    // Sending a static file takes all ten listeners that Node allows before it warns of a leak.
    reply.raw.setMaxListeners(reply.raw.getMaxListeners() + 1);
    reply.raw.once('close', () => (underWay -= 1));
    done();
  });
  app.addHook('preClose', async () => {
    const deadline = performance.now() + drainingTime;
    timer = setInterval(() => {
      if (underWay === 0 || performance.now() > deadline) app.server.closeAllConnections();
    }, 20).unref();
  });
  app.addHook('onClose', async () => clearInterval(timer));
}

export async function createApp(services: Services, options: AppOptions): Promise<FastifyInstance> {
  const loggerInstance: FastifyBaseLogger = services.log.child(
    {},
    { level: services.log.level === 'silent' ? 'silent' : 'warn' },
  );
  const app = fastify({
    loggerInstance,
    https: options.https?.keys ?? null,
    trustProxy: options.trustProxy ?? false,
    bodyLimit: maxBodyBytes,
    // They would double the time that registering the routes adds to a start.
    exposeHeadRoutes: false,
    // A thousand ids in one path part.
    routerOptions: { maxParamLength: 11_000 },
    frameworkErrors: (error: FastifyError, request: FastifyRequest, reply: FastifyReply) =>
      refuse(error, request, reply),
  });
  acceptEmptyJson(app);
  drainOnClose(app);
  await app.register(formBody).register(multipart);
  app.setErrorHandler(refuse);
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers({
      'x-content-type-options': 'nosniff',
      'content-security-policy': contentPolicy,
      'referrer-policy': 'no-referrer',
    });
    if (request.url.startsWith(apiBase)) reply.header('cache-control', 'no-store');
    done();
  });
  if (options.https) encryptPort(app, options.https, options.plainHttpRules);

  const serve = routeServer(services, options);
  for (const endpoint of endpointsOf(services))
    app.route({
      method: endpoint.route.method,
      url: apiBase + endpoint.route.path,
      exposeHeadRoute: endpoint.route === session.health,
      handler: serve(endpoint),
    });

  const routes = routesOf(services);
  const streams = eventStreams(services, routes);
  app.get(apiBase + session.events.path, streams.serve);
  app.addHook('preClose', async () => streams.closeAll());

  let description: object | undefined;
  app.get(`${apiBase}/openapi.json`, async () => (description ??= describeApi(routes, version)));

  if (options.consoleFolder)
    await app.register(staticFiles, { root: options.consoleFolder, wildcard: true, preCompressed: true });
  app.setNotFoundHandler((request, reply) => {
    const [path = ''] = request.url.split('?');
    if (path.startsWith(`${apiBase}/`) || request.method !== 'GET' || !options.consoleFolder) {
      return sendRefusal(
        request,
        reply,
        new Refusal('common.error.noSuchRoute', { route: `${request.method} ${path.slice(0, 200)}` }, { code: 404 }),
      );
    }
    if (`${path}/`.startsWith(`${terminalPath}/`))
      return reply.header('content-security-policy', terminalPolicy).sendFile('terminal.html');
    // Every other address is one of the console's own pages.
    return path.startsWith('/assets/') ? reply.code(404).send() : reply.sendFile('index.html');
  });
  return app;
}
