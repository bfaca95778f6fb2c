import type { FastifyReply, FastifyRequest } from 'fastify';
import { headers, routeKey } from '@shared/core/api/route';
import { session } from '@shared/system/session';
import type { Actor } from '@server/core/auth/actor';
import { logTime } from '@server/core/clock-guard';
import type { Client, RequestContext, Services } from '@server/core/context';
import { UnknownOutcome } from '@server/core/db/failures';
import type { Db } from '@server/core/db/schema';
import type { Endpoint, ReadEndpoint, WriteEndpoint } from '@server/core/endpoint';
import { encodeOutput, parseInput, requireScopeApplied, rawInput } from '@server/core/http/parse';
import { languageOf, sendOutput, sendRefusal } from '@server/core/http/reply';
import { sharedResults } from '@server/core/http/shared-results';
import { toRefusal } from '@server/core/http/to-refusal';
import { endpointsOf, hooksOf, type HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { translators } from '@server/core/translate';
import { withTimeout } from '@server/core/with-timeout';
import type { Job } from '@server/core/worker/job';
import { withProgress } from '@server/core/worker/progress';
import type { JobOptions, RunInWorker } from '@server/core/worker/queue';
import { requireMayCall } from '../access/actors';
import { routeScope } from '../access/data-scope';
import { authenticate } from '../access/sessions';
import { attemptOf, once, wasAnswered } from './idempotency';
import { isLogged, logOperation, type Operation } from './operation-log';

declare module '@server/core/module' {
  interface Hooks {
    /** May replace, within a parsed input, the ids of records that have become part of others. */
    beforeHandler: (db: Db, input: object) => Promise<void>;
  }
}

export interface ServeOptions {
  demo: boolean;
  /** False turns verification codes off, whatever the parameter says. */
  captcha: boolean;
  runInWorker: RunInWorker;
}

export const clientOf = (request: FastifyRequest): Client => ({
  ip: request.ip,
  userAgent: (request.headers['user-agent'] ?? '').slice(0, 300),
  token: /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '',
});

/** The event stream has no endpoint, since it keeps its response open. */
export const routesOf = (program: HasModules) => [...endpointsOf(program).map(({ route }) => route), session.events];

/** The rows of an export that takes a second or two. */
const smallJob = 5000;

/** A signed-in caller's request, once its permission is checked. */
interface Call {
  request: FastifyRequest;
  reply: FastifyReply;
  context: RequestContext;
  actor: Actor;
  operation: Operation;
}

const healthTimeout = 2000;

/** A load balancer reads only the HTTP status, and needs it soon even if the database hangs. */
async function answerHealth(request: FastifyRequest, reply: FastifyReply, check: Promise<() => FastifyReply>) {
  const send = await withTimeout(healthTimeout, check, () => {
    throw new Refusal('common.error.databaseUnreachable');
  }).catch((error: unknown) => {
    const { key, params } = toRefusal(error);
    if (key === 'common.error.internal') request.log.error({ err: error }, 'the health check failed');
    return () => sendRefusal(request, reply, new Refusal(key, params, { code: 500 }), 503);
  });
  return send();
}

/** The steps that every route goes through: who is calling, may they, is the input sound, run it, shape the answer. */
export function routeServer(services: Services, options: ServeOptions) {
  const { database, clockGuard } = services;
  const share = sharedResults(services.events, services.uptime);

  /** The job ends if the caller gives up. */
  const workerFor =
    ({ request, reply, actor }: Call) =>
    (job: Job, jobOptions?: JobOptions) => {
      const gone = new AbortController();
      reply.raw.once('close', () => gone.abort());
      if (reply.raw.closed) gone.abort();
      return withProgress(actor, request.headers[headers.progressKey]?.toString(), (watching) =>
        options.runInWorker(job, gone.signal, { ...jobOptions, ...watching }),
      );
    };

  async function runRead(endpoint: ReadEndpoint, call: Call) {
    const { context, actor, operation } = call;
    const { route, inWorker } = endpoint;
    const input = parseInput(route, operation.input, context);
    const scope = await routeScope(database.reader, actor, route);
    const reading = { ...context, db: database.reader, actor, scope, share };
    for (const hook of hooksOf(services, 'beforeHandler')) await hook(database.reader, input);

    if (inWorker) {
      const small = inWorker !== true && (await inWorker.size(reading, input)) <= smallJob;
      const [{ now, language, settings }, { orgIds, ownerId }] = [context, scope];
      const job = { route: routeKey(route), input, actor, orgIds, ownerId, now, language, settings };
      return workerFor(call)(job, { small });
    }

    const compute = async () => {
      const result = await endpoint.handler(reading, input);
      requireScopeApplied(route, reading);
      return encodeOutput(route, result, context);
    };
    return endpoint.shared
      ? share(route, `${scope.key} ${context.language} ${JSON.stringify(input)}`, compute)
      : compute();
  }

  async function runWrite(endpoint: WriteEndpoint, call: Call) {
    const { request, context, actor, operation } = call;
    const { route } = endpoint;
    const input = parseInput(route, operation.input, context);
    const attempt = await attemptOf(route, request.headers[headers.idempotencyKey]?.toString(), input);
    const { language, settings, now } = context;
    const scope = await routeScope(database.reader, actor, route);
    const reading = { ...context, db: database.reader, actor, scope };
    const client = clientOf(request);
    const isRepeat = () => wasAnswered(database.reader, actor, attempt);
    const prepared =
      (await endpoint.prepare?.(
        { services, actor, ip: client.ip, token: client.token, now, reading, isRepeat, runInWorker: workerFor(call) },
        input,
      )) ?? input;
    const transactOptions = { actor, scope, client, language, settings, anyClock: route.anyClock };

    return transact(services, transactOptions, (work) =>
      once(work, route, attempt, async () => {
        for (const hook of hooksOf(services, 'beforeHandler')) await hook(work.tx, input);
        const result = await endpoint.handler(work, prepared);
        requireScopeApplied(route, work);
        await logOperation(work.tx, operation);
        return encodeOutput(route, result, context);
      }),
    );
  }

  /** For what has no transaction to be logged in: an export, or a write that was rolled back. */
  async function logAfterwards(operation: Operation, error?: unknown) {
    if (!isLogged(operation.route)) return;
    const refusal = error === undefined ? undefined : toRefusal(error);
    if (error instanceof UnknownOutcome || refusal?.key.startsWith('common.error.database')) return;
    await database
      .write(async (tx) => logOperation(tx, { ...operation, at: await logTime(tx, operation.at) }, refusal))
      .catch((failure: unknown) => services.log.warn(failure, 'could not write the operation log'));
  }

  async function runSignedIn(
    endpoint: ReadEndpoint | WriteEndpoint,
    request: FastifyRequest,
    reply: FastifyReply,
    context: RequestContext,
  ) {
    const { route } = endpoint;
    const { token, ip } = clientOf(request);
    const actor = await authenticate(services, token, !route.passive && !request.headers[headers.background], ip);
    const url = request.url.split('?')[0] ?? '';
    const operation: Operation = { route, actor, url, ip, input: {}, at: context.now, started: performance.now() };

    try {
      requireMayCall(actor, route);
      operation.input = await rawInput(route, request);
      const call = { request, reply, context, actor, operation };
      if (endpoint.kind === 'write') return await runWrite(endpoint, call);
      const output = await runRead(endpoint, call);
      await logAfterwards(operation);
      return output;
    } catch (error) {
      await logAfterwards(operation, error);
      throw error;
    }
  }

  /** Resolves to the step that sends the answer. */
  async function run(endpoint: Endpoint, request: FastifyRequest, reply: FastifyReply) {
    const { route } = endpoint;
    const language = languageOf(request);
    const context = {
      now: clockGuard.readingTime(),
      settings: await services.settings(),
      language,
      t: translators[language],
      modules: services.modules,
    };
    const sending = (output: unknown) => () => sendOutput(reply, route, output, context);
    if (endpoint.kind !== 'open') return sending(await runSignedIn(endpoint, request, reply, context));

    const captchaEnabled = options.captcha && context.settings.captchaEnabled;
    const publicContext = { ...context, services, client: clientOf(request), demo: options.demo, captchaEnabled };
    const result = await endpoint.handler(publicContext, parseInput(route, await rawInput(route, request), context));
    return sending(encodeOutput(route, result, context));
  }

  return (endpoint: Endpoint) => async (request: FastifyRequest, reply: FastifyReply) => {
    const running = run(endpoint, request, reply);
    return endpoint.route === session.health ? answerHealth(request, reply, running) : (await running)();
  };
}
