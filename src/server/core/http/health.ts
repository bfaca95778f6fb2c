import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../refusal';
import { within } from '../with-timeout';
import { sendRefusal } from './reply';
import { toRefusal } from './to-refusal';

const longestWait = 2000;

/** A load balancer reads only the HTTP status, and needs it soon even if the database hangs. */
export async function answerHealth(request: FastifyRequest, reply: FastifyReply, check: Promise<() => FastifyReply>) {
  const send = await within(longestWait, check, () => {
    throw new Refusal('common.error.databaseUnreachable');
  }).catch((error: unknown) => {
    const { key, params } = toRefusal(error);
    if (key === 'common.error.internal') request.log.error({ err: error }, 'the health check failed');
    return () => sendRefusal(request, reply, new Refusal(key, params, { code: 500 }), 503);
  });
  return send();
}
