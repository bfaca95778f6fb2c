import { day } from '@shared/time';
import { jobActor, type Actor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { writeMeta } from '@server/core/db/migrate';
import { transact } from '@server/core/transact';
import { addCabinets } from './cabinets';
import { addCatalogue } from './catalogue';
import { historyDays, playHistory } from './history';
import { addPeople } from './people';
import { addPlaces } from './places';
import { seededRandom } from './random';

/** Fills an empty database with the demo factory, in one transaction, so that an interrupted fill leaves nothing. */
export const fillDemo = (services: Services) =>
  transact(services, { actor: jobActor('demo') }, async (work) => {
    const founding = { ...work, now: work.now - (historyDays + 3) * day };
    const people = await addPeople(founding);
    const places = await addPlaces(founding, people);
    const slots = await addCabinets(founding, people, await addCatalogue(founding));
    const at = (now: number, actor: Actor) => ({ ...work, now, actor });
    await playHistory({ ...people, ...places, slots, random: seededRandom(7), work, at });
    await writeMeta(work.tx, 'demoFilled', String(work.now));
  });
