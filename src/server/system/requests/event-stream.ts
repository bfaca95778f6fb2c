import type { ServerResponse } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Route } from '@shared/core/api/route';
import type { Topic } from '@shared/core/permissions';
import { session } from '@shared/system/session';
import type { Actor } from '@server/core/auth/actor';
import type { Scope } from '@server/core/auth/scope';
import type { Services } from '@server/core/context';
import { addChange, type Change } from '@server/core/events';
import { Refusal } from '@server/core/refusal';
import { mayCall, requireMayCall } from '../access/actors';
import { routeScope } from '../access/data-scope';
import { authenticate } from '../access/sessions';
import { clientOf } from './serve';

/** Changes within this time of each other go out as one event. */
const coalescing = 60;
/** Keeps proxies from closing a quiet stream, and lets the client notice a dead one. */
const heartbeat = 15_000;
/** Each open stream costs time at every booking. A browser's tabs share one token. */
const mostPerToken = 25;

/** Pushes the topics that changed to each caller who could see that change through some route. */
export function eventStreams(services: Services, routes: readonly Route[]) {
  /** Each with its token. */
  const open = new Map<ServerResponse, string>();
  let closed = false;

  async function visibleTopics(actor: Actor, changes: readonly Change[]): Promise<Topic[]> {
    const topics = new Set(changes.map(({ topic }) => topic));
    const callable = routes.filter(
      (route) => route.watches?.some((topic) => topics.has(topic)) && mayCall(actor, route),
    );
    const scopes = new Map<Route, Scope>();
    const visible = new Set<Topic>();
    for (const { topic, owner } of changes) {
      for (const route of callable) {
        if (visible.has(topic)) break;
        if (!route.watches?.includes(topic)) continue;
        if (!owner || (actor.kind === 'user' && owner.ownerId === actor.id)) visible.add(topic);
        else if (route.scope !== 'factory') {
          const scope = scopes.get(route) ?? (await routeScope(services.database.reader, actor, route));
          scopes.set(route, scope);
          if (scope.covers(owner)) visible.add(topic);
        }
      }
    }
    return [...visible];
  }

  async function serve(request: FastifyRequest, reply: FastifyReply) {
    const { token, ip } = clientOf(request);
    requireMayCall(await authenticate(services, token, false, ip), session.events);
    if ([...open.values()].filter((other) => other === token).length >= mostPerToken)
      throw new Refusal('common.error.tooManyStreams', { limit: mostPerToken });
    const response = reply.hijack().raw;
    if (closed) response.destroy();
    if (response.destroyed) return;

    const pending = new Map<string, Change>();
    let timer: NodeJS.Timeout | undefined;

    // The token is checked again each time, so a sign-out or a change of rights applies to an open stream too.
    async function flush() {
      const changes = [...pending.values()];
      pending.clear();
      timer = undefined;
      try {
        const topics = await visibleTopics(await authenticate(services, token, false), changes);
        if (response.writableEnded) return;
        if (topics.length > 0) response.write(`data: ${JSON.stringify(topics)}\n\n`);
        else if (changes.length === 0) response.write(': still here\n\n');
      } catch {
        // The client reconnects, and is then told the cause.
        response.end();
      }
    }

    const unsubscribe = services.events.subscribe((changes) => {
      for (const change of changes) addChange(pending, change);
      timer ??= setTimeout(() => void flush(), coalescing);
    });
    const pulse = setInterval(() => timer ?? void flush(), heartbeat);
    open.set(response, token);
    response.once('close', () => {
      unsubscribe();
      clearInterval(pulse);
      clearTimeout(timer);
      open.delete(response);
    });
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    response.write(': connected\n\n');
  }

  function closeAll() {
    closed = true;
    // Ended properly, since a proxy counts a broken response against the replica.
    for (const response of open.keys()) response.end();
  }

  return { serve, closeAll };
}
