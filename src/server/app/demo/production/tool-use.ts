// A job's tools wear with the pieces that it makes, and are taken as they do.
import { products } from '@shared/catalogue/products';
import { substitutes } from '@shared/catalogue/substitutes';
import { minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import type { Actor } from '@server/core/auth/actor';
import { found } from '@server/core/refusal';
import { seededRandom, type Random } from '../../random';
import type { DemoSlot } from '../cabinets';
import type { DemoJob, Stage, Supply } from '../stage';
import { giveBack, take } from '../stories/loans';
import { buyFor, makeSureOf } from '../stories/stores';
import type { Story } from '../timeline';
import type { Job } from './order-book';
import { demoTools, slotOf, type DemoLine } from './tool-lists';

/** A stretch of work, and how many pieces the plan has made by its end. */
export interface Stretch {
  startAt: number;
  endAt: number;
  made: number;
  person: Actor;
}

/** One line of a job's list. */
interface Station {
  job: DemoJob;
  slot: DemoSlot;
  mounted: number;
  /** The pieces that one set really makes, on average. */
  life: number;
  stretches: readonly Stretch[];
  random: Random;
}

/** When the plan gets past so many pieces, and who is at the machine. Undefined if it has not. */
function momentOf(stretches: readonly Stretch[], pieces: number) {
  const index = stretches.findIndex(({ made }) => made > pieces);
  const stretch = stretches[index];
  if (!stretch) return undefined;
  const { startAt, endAt, made, person } = stretch;
  const before = stretches[index - 1]?.made ?? 0;
  return { at: startAt + minute + ((endAt - startAt - 2 * minute) * (pieces - before)) / (made - before), person };
}

const scatter = (random: Random) => 1 + (random.between(-15, 15) + random.between(-15, 15)) / 100;

function changesOf({ stretches, life, random }: Station) {
  const changes = [];
  for (let pieces = 0, next; (next = momentOf(stretches, pieces)); pieces += life * scatter(random)) changes.push(next);
  return changes;
}

/** Now and then a take names no job. */
const namedJob = ({ job, random }: Station) => (random.chance(0.025) ? null : job);

/** Inserts are drawn a few at a time: ahead of need on a quiet day, or else when the last ones are worn. */
async function* wearInserts(stage: Stage, station: Station): Story {
  const { slot, mounted } = station;
  const changes = changesOf(station);
  let drawn = 0;
  const supply: Supply = {
    lastsUntil: () => changes[drawn]?.at ?? Infinity,
    async *draw(most) {
      const sets = changes.slice(drawn, drawn + Math.max(Math.floor(most / mounted), 1));
      drawn += sets.length;
      yield* makeSureOf(stage, slot, sets.length * mounted);
      await take(stage, found(sets[0]).person, slot, sets.length * mounted, namedJob(station));
    },
  };
  stage.supplies.add(supply);
  while (drawn < changes.length) {
    yield supply.lastsUntil();
    if (supply.lastsUntil() <= stage.after(minute)) yield* supply.draw(3);
  }
  stage.supplies.delete(supply);
}

/** The likelier an end, the more often it is listed. */
const endings = [...Array<'worn'>(22).fill('worn'), 'chipped', 'chipped', 'broken'] as const;
const shareOfLife = { worn: 1, chipped: 0.7, broken: 0.4 };

/** One at a time. Each comes back when it is spent, and the last one when the job ends. */
async function* wearSolidTools(stage: Stage, station: Station, endAt: number): Story {
  const { slot, stretches, life, random } = station;
  const made = stretches.at(-1)?.made ?? 0;
  for (let pieces = 0, next; (next = momentOf(stretches, pieces));) {
    yield next.at;
    yield* makeSureOf(stage, slot, 1);
    const loan = await take(stage, next.person, slot, 1, namedJob(station));
    const wear = random.pick(endings);
    pieces += life * (stage.lifeLeft.get(loan.firstCode) ?? scatter(random)) * shareOfLife[wear];
    stage.lifeLeft.delete(loan.firstCode);

    yield momentOf(stretches, pieces)?.at ?? endAt;
    const left = (pieces - made) / life;
    if (left > 0.15) {
      stage.lifeLeft.set(loan.firstCode, left);
      await giveBack(stage, { ...loan, wear: 'good' }, 'changeLine');
    } else {
      const isReground = slot.product.whenWorn === 'regrind' && wear !== 'broken';
      await giveBack(stage, { ...loan, wear }, isReground ? 'grinding' : 'scrap');
    }
  }
}

/** One order of fittings was roughed with another maker's insert, which is dearer and lasts much longer. */
const isOnTrial = ({ part, start }: Job, [size]: DemoLine) =>
  part === 'fitting' && size === 'WNMG080408' && start > -40 && start < -10;

async function* tryAnotherBrand(stage: Stage, station: Station): Story {
  const { call, accounts, storeId: storeroomId } = stage;
  const usual = station.slot.product;
  const { brandId, supplierName } = slotOf(stage, 'SEKT1204AFTN').product.form;
  const form = { ...usual.form, brandId, supplierName, price: 25.5, minStock: 0 };
  const { id: productId } = await call(accounts.supervisor, products.add, form);
  await call(accounts.attendant, substitutes.add, { productId: usual.id, substituteId: productId, bothWays: true });
  const changes = changesOf({ ...station, life: station.life * 1.75 });
  await buyFor(stage, [{ slotId: station.slot.id, productId, quantity: changes.length }]);
  for (const { at, person } of changes) {
    yield at;
    const one = { storeroomId, productId, quantity: 1, userId: person.id };
    await call(accounts.attendant, tools.issue, { ...one, ...station.job });
  }
}

interface Cutting {
  order: Job;
  /** The operation's place in the part, from 0. */
  index: number;
  job: DemoJob;
  stretches: readonly Stretch[];
  endAt: number;
}

export function wearTools(stage: Stage, { order, index, job, stretches, endAt }: Cutting) {
  const random = seededRandom(job.stepId);
  for (const line of found(demoTools[order.part][index])) {
    const [size, piecesPerEdge, edges = 1, mounted = 1] = line;
    // Each line's true life is a little off the list's, by the same share on every order.
    const life = (piecesPerEdge * edges * seededRandom(piecesPerEdge + edges).between(88, 112)) / 100;
    const station = { job, slot: slotOf(stage, size), mounted, life, stretches, random };
    if (isOnTrial(order, line)) stage.start(tryAnotherBrand(stage, station));
    else if (station.slot.product.consumable) stage.start(wearInserts(stage, station));
    else stage.start(wearSolidTools(stage, station, endAt));
  }
}
