import { expect } from 'vitest';
import { isOpenOrder } from '@shared/crib/order-flow';
import { stockCheck } from '@shared/stock/stock-check';
import { day } from '@shared/core/time';
import { openCounts, undecided } from './crib/approval-steps';
import { booksOf } from './crib/drawers/books';
import { startFloor } from './crib/drawers/floor';
import { peopleOn } from './crib/drawers/people';
import { isFree } from './crib/state';
import { startWalk } from './crib/walk';
import { nextTidying } from './crib/wind-down';
import { startWorld } from './crib/world';
import { seededTest } from './seeded-run';

const sizes = { usual: { runs: 1, steps: 400 }, long: { runs: 5, steps: 1200 } };
/** Far more than any seed needs to reach everything, or to clear up. */
const patience = 8000;
const atRest = ['unused', 'repaired', 'scrap', 'consumed', 'lost', 'sentBack', 'voided'];

seededTest('random use of the crib keeps its rules and books, and nothing gets stuck', sizes, async (run) => {
  const world = await startWorld();
  const walk = await startWalk(run, world);

  for (let taken = 0; taken < patience && (taken < run.steps || walk.missing().length > 0); taken += 1) {
    await walk.takeRandomStep();
  }
  expect(walk.missing(), 'transitions and kinds of step that never succeeded').toEqual([]);

  for (let taken = 0; taken < patience; taken += 1) {
    const step = nextTidying(walk.scene());
    if (!step) break;
    await walk.take('winding down', { ...step, outcome: 'done' });
  }

  const end = walk.scene();
  expect(end.slots.filter((slot) => slot.held + slot.planned + slot.reserved + slot.blocked > 0)).toEqual([]);
  expect(end.tools.filter((tool) => !isFree(tool) || !atRest.includes(tool.status))).toEqual([]);
  expect(end.orders.filter(({ status }) => isOpenOrder(status) || status === 'finished')).toEqual([]);
  expect([...openCounts(end), ...undecided(end), ...end.rooms]).toEqual([]);

  await walk.expectStatements();
  const keeper = await world.clientOf(world.keeper);
  expect(await keeper.call(stockCheck, {})).toMatchObject({ tools: end.tools.length, differences: [] });
});

const untidySizes = { usual: { runs: 1, steps: 250 }, long: { runs: 10, steps: 700 } };

seededTest(
  'once all paper is in, the books equal the drawers, and no closed month has changed',
  untidySizes,
  async (run) => {
    const { random } = run;
    const floor = await startFloor();
    const { clock, scheduler } = floor.shop;
    const [people, books] = [peopleOn(floor, run), booksOf(floor)];
    const oneOf = (...lists: (readonly (readonly [number, () => Promise<unknown>])[])[]) =>
      random.weighted(lists.flat(), ([weight]) => weight)?.[1]();

    const mergeStep = random.between(run.steps * 0.4, run.steps * 0.8);
    for (let step = 1; step <= run.steps; step += 1) {
      clock.advance(1000 * random.between(2, 900));
      if (step === mergeStep) await people.mergeTwins();
      else if (random.chance(0.1)) await Promise.all([oneOf(people.withPaper), oneOf(people.withCounts)]);
      else if (random.chance(0.05)) await Promise.all([people.take(), people.take()]);
      else await oneOf(people.onTheFloor, people.withPaper, people.withCounts);

      if (step % 25 === 0) {
        clock.advance(random.between(2, 9) * day);
        if (random.chance(0.3)) await books.closeByHand();
        await scheduler.tick();
        await scheduler.idle();
        await books.expectClosedMonthsUnchanged();
      }
      if (step % 125 !== 0 && step < run.steps) continue;
      await people.catchUp();
      await books.expectDrawers();
    }
    await books.expectClosedMonthsUnchanged();
    await books.expectCharges();
  },
);
