import { day } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { writeMeta } from '@server/core/db/meta';
import { transact } from '@server/core/transact';
import { addCabinets } from './cabinets';
import { addCatalogue } from './catalogue';
import { stories } from './history';
import { addPeople } from './people';
import { addPlaces } from './places';
import { seededRandom } from '../random';
import { historyDays, type Stage } from './stage';
import { timeline } from './timeline';

/** Fills an empty database with the demo factory, in one transaction, so that an interrupted fill leaves nothing. */
export const fillDemo = (services: Services) =>
  transact(services, { actor: jobActor('demo') }, async (present) => {
    const founding = { ...present, now: present.now - (historyDays + 3) * day };
    const people = await addPeople(founding);
    const stage: Stage = {
      ...people,
      ...(await addPlaces(founding, people)),
      ...(await addCabinets(founding, people, await addCatalogue(founding))),
      ...timeline(present, founding.now),
      random: seededRandom(7),
      ordersOnMachines: new Map(),
      present,
    };
    for (const story of stories) stage.start(story(stage));
    await stage.play();
    await writeMeta(present.tx, 'demoFilled', String(present.now));
  });
