import { withRules } from '@shared/core/api/factory-rules';
import type { Parsed, Produced, Route, Sent } from '@shared/core/api/route';
import { announceAlarms } from '@server/alarms/messages/outbox';
import { jobActor, requirePermission, type Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { endpoints as allEndpoints } from '../modules';

/** Something that people do over time. It yields the instant at which it goes on. */
export type Story<Result = void> = AsyncGenerator<number, Result, void>;

const endpoints = new Map(allEndpoints.map((endpoint) => [endpoint.route, endpoint]));

/** Runs a route's handler for someone who holds its permission. The input is what a client would send. */
export async function callRoute<R extends Route>(work: Work, route: R, input: Sent<R>) {
  const endpoint = endpoints.get(route);
  if (!endpoint || endpoint.kind === 'open') throw new Error(`The demo cannot call ${route.path}`);
  requirePermission(work.actor, route.permission);
  const parsed = withRules(work.settings, () => route.input.parse(input)) as Parsed<Route>;
  return (await endpoint.handler(work, parsed)) as Produced<R>;
}

/** Plays stories side by side in the order of time, up to the present. What they would do later stays undone. */
export function timeline(present: Work, beginning: number) {
  /** The next to go on is last. */
  const waiting: { at: number; story: Story<unknown> }[] = [];
  let now = beginning;
  let alarmed = false;

  const changed: Work['changed'] = (topic) => void (alarmed ||= topic === 'alarm');
  const workOf = (actor: Actor): Work => ({ ...present, now, actor, changed });

  function start(story: Story<unknown>, at = now) {
    const due = Math.max(Math.round(at), now);
    if (due <= present.now) waiting.splice(waiting.findLastIndex((one) => one.at > due) + 1, 0, { at: due, story });
  }

  const call = <R extends Route>(actor: Actor, route: R, input: Sent<R>) => callRoute(workOf(actor), route, input);

  async function play() {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      now = next.at;
      const step = await next.story.next();
      if (!step.done) start(next.story, step.value);
      if (alarmed) await announceAlarms(workOf(jobActor('demo')));
      alarmed = false;
    }
  }

  return { now: () => now, after: (pause: number) => now + pause, workOf, call, start, play };
}

export type Timeline = ReturnType<typeof timeline>;
