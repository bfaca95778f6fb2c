// Chooses steps, takes them, and checks the crib after each.
import { expect } from 'vitest';
import { toolFlow } from '@shared/stock/tool-flow';
import { isLong } from '../../../support/long-run';
import { coverageOf, type Cell } from '../coverage';
import { attempt, type Run } from '../seeded-run';
import { approvalSteps } from './approval-steps';
import { later, monthOf, wallTime } from './calendar';
import { illegalSteps } from './illegal-steps';
import { loanSteps } from './loan-steps';
import { mergeSteps } from './merge-steps';
import { orderCells, workOrderSteps } from './order-steps';
import { returnSteps } from './return-steps';
import { expectNoDifference, expectRoom, expectRules, followTools } from './rules';
import { shelfSteps, startShelves } from './shelves';
import { bookedSince, readState, rowOf } from './state';
import { sceneOf, type Step } from './step';
import { stockSteps } from './stock-steps';
import { startTally } from './tally';
import { upkeepSteps } from './upkeep-steps';
import type { World } from './world';

const generators = {
  ...stockSteps,
  ...loanSteps,
  ...returnSteps,
  ...approvalSteps,
  ...workOrderSteps,
  ...upkeepSteps,
  ...shelfSteps,
  ...mergeSteps,
  ...illegalSteps,
};

const toolCells = Object.entries(toolFlow).flatMap(([from, cells]) =>
  Object.entries(cells).flatMap(([action, ends]) => ends.map((to): Cell => [from, action, to])),
);

export async function startWalk(run: Run, world: World) {
  const { random } = run;
  const { clock, database } = world.shop;
  const coverage = coverageOf([...toolCells, ...orderCells], [...Object.keys(generators), 'a month ends']);
  const tally = startTally(world);
  const shelves = startShelves();
  const follow = followTools();
  const read = () => readState(database.reader);
  let state = await read();
  let taken = 0;
  const scene = () => sceneOf(world, state, random);

  async function take(kind: string, step: Step) {
    const before = state;
    const label = `${wallTime(clock.now)} ${step.by.userName}, ${kind}`;
    const { done, data, after } = await attempt(run, await world.clientOf(step.by), step, { label, before, read });
    state = after;
    if (done || kind.startsWith('illegal')) coverage.reachKind(kind);
    // A refusal has left everything as it was when last checked.
    if (!done) return;

    const booked = await bookedSince(database.reader, before);
    follow(booked, after);
    expectRules(world, after);
    expectRoom(step, before, after);
    await shelves.expectAfter(step, before, after, await world.clientOf(world.keeper));
    // The stock check recomputes the whole ledger. A difference stays, so a later check finds it too.
    if (isLong || (taken += 1) % 10 === 0) await expectNoDifference(world);
    tally.record(step, booked, data);
    if (step.pieces) expect(data).toHaveProperty('tools.length', step.pieces);

    for (const { fromStatus, action, toStatus } of booked)
      if (action !== 'void' && action !== 'takeBack') coverage.reachCell([fromStatus ?? 'none', action, toStatus]);
    for (const { type, status } of after.orders.slice(before.orders.length))
      coverage.reachCell([`${type} none`, 'add', `${type} ${status}`]);
    if (step.orderId && step.cell) {
      const { type, status } = rowOf(after.orders, step.orderId);
      coverage.reachCell([step.cell[0], step.cell[1], `${type} ${status}`]);
    }
  }

  const expectStatements = async () => tally.expectStatements(await world.clientOf(world.keeper));

  async function passTime() {
    const month = monthOf(clock.now);
    clock.now = later(random, clock.now);
    if (monthOf(clock.now) === month) return;
    coverage.reachKind('a month ends');
    await expectStatements();
  }

  async function takeRandomStep() {
    await passTime();
    const now = scene();
    const offers = Object.entries(generators).flatMap(([kind, [weight, generate]]) => {
      const steps = [generate(now) ?? []].flat();
      const share = weight / steps.length;
      return steps.map((step) => ({ kind, step, weight: coverage.weigh(share, kind, step.cell, step.aim) }));
    });
    const chosen = random.weighted(offers, ({ weight }) => weight);
    if (chosen) await take(chosen.kind, chosen.step);
  }

  return { scene, take, takeRandomStep, expectStatements, missing: coverage.missing };
}
