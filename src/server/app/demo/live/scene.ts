import type { Route, Sent } from '@shared/core/api/route';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { found } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { loadUser } from '@server/system/access/actors';
import type { ReadyRole } from '@server/system/declarations';
import type { Random } from '../../random';
import type { Simulation } from '../../simulator/simulation';
import { callRoute } from '../timeline';

/** One of the demo's accounts, or a user's id. */
type Who = ReadyRole | number;

/** What the live shop's chores are done with. */
export function sceneOf(services: Services, simulation: Simulation, random: Random) {
  const db = services.database.reader;
  return {
    services,
    db,
    random,
    any: <Item>(items: readonly Item[]) => (items.length > 0 ? random.pick(items) : undefined),

    /** A main cabinet's connection, while it is up. */
    linkOf(serial: string) {
      const link = simulation.cabinets.find((cabinet) => cabinet.serial === serial)?.link;
      return link?.isOnline() ? link : undefined;
    },

    /** Calls routes in people's names, all in one transaction. */
    book: <T>(action: (call: Call) => Promise<T>) =>
      transact(services, { actor: jobActor('demo') }, (work) =>
        action(async (who, route, input) => {
          const users = work.tx.selectFrom('user').select('id');
          const user = typeof who === 'number' ? users.where('id', '=', who) : users.where('userName', '=', who);
          const actor = found(await loadUser(work, found(await user.executeTakeFirst()).id));
          return callRoute({ ...work, actor }, route, input);
        }),
      ),
  };
}

export type Call = <R extends Route>(who: Who, route: R, input: Sent<R>) => ReturnType<typeof callRoute<R>>;

export type Scene = ReturnType<typeof sceneOf>;
