import { day } from '@shared/core/time';
import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { writeMeta } from '@server/core/db/meta';
import { transact } from '@server/core/transact';
import { seededRandom } from '../random';
import { addCabinets } from './cabinets';
import { addCatalogue } from './catalogue';
import { addPeople } from './people';
import { addPlaces } from './places';
import { leaveAHolderOut } from './production/left-out';
import { runProduction } from './production/orders';
import { historyDays, type Stage } from './stage';
import { watchAlarms } from './stories/alarms';
import { tryCabinetLink } from './stories/cabinet-link';
import { keepCalendar } from './stories/calendar';
import { callForHelp } from './stories/calls';
import { keepConsignment } from './stories/consignment';
import { countStock } from './stories/counts';
import { enterProductsTwice } from './stories/look-alikes';
import { lendTools } from './stories/lending';
import { setLimits } from './stories/limits';
import { logMachineStates } from './stories/machine-states';
import { correctTheBooks, loseTools, misfill, returnLate } from './stories/mishaps';
import { closeTheMonths } from './stories/month-ends';
import { handOverTools, leaveOrdersOpen, replaceTools } from './stories/orders';
import { placePurchaseOrders } from './stories/purchase-orders';
import { auditReturns, failAnAudit, fillReturnSlots, regrind } from './stories/returns';
import { takeQuotations } from './stories/prices';
import { saveViews } from './stories/saved-views';
import { doOddJobs, drawAhead, parkTools, startToday } from './stories/shop-floor';
import { lackATap } from './production/shortage';
import { settleWithSuppliers } from './statements';
import { goLive, keepSlotsFilled, moveStock, raisePrices } from './stories/stores';
import { inviteASupplier } from './stories/supplier-user';
import { breakTaps } from './stories/wear';
import { timeline, type Story } from './timeline';

/** The factory's last three months. Each story says itself when it happens. */
const stories: ((stage: Stage) => Story)[] = [
  goLive,
  drawAhead,
  doOddJobs,
  auditReturns,
  regrind,
  keepSlotsFilled,
  watchAlarms,
  raisePrices,
  takeQuotations,
  moveStock,
  enterProductsTwice,
  countStock,
  replaceTools,
  handOverTools,
  leaveOrdersOpen,
  correctTheBooks,
  loseTools,
  misfill,
  returnLate,
  parkTools,
  lendTools,
  keepConsignment,
  leaveAHolderOut,
  setLimits,
  breakTaps,
  failAnAudit,
  tryCabinetLink,
  fillReturnSlots,
  startToday,
  runProduction,
  settleWithSuppliers,
  closeTheMonths,
  saveViews,
  keepCalendar,
  callForHelp,
  placePurchaseOrders,
  lackATap,
  inviteASupplier,
  logMachineStates,
];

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
      jobsOnMachines: new Map(),
      supplies: new Set(),
      lifeLeft: new Map(),
      present,
    };
    for (const story of stories) stage.start(story(stage));
    await stage.play();
    await writeMeta(present.tx, 'demoFilled', String(present.now));
  });
