import { day } from '@shared/time';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { writeMeta } from '@server/core/db/migrate';
import { transact } from '@server/core/transact';
import { addCabinets } from './cabinets';
import { addCatalogue } from './catalogue';
import { historyDays, playHistory } from './history';
import { addPeople } from './people';

/** Fills an empty database with the demo factory, in one transaction, so that an interrupted fill leaves nothing. */
export const fillDemo = (services: Services) =>
  transact(services, { actor: jobActor('demo') }, async (work) => {
    const founding = { ...work, now: work.now - (historyDays + 2) * day };
    const people = await addPeople(founding);
    const slots = await addCabinets(founding, people, await addCatalogue(founding));
    await playHistory(work, people, slots);
    await writeMeta(work.tx, 'demoFilled', String(work.now));
  });
