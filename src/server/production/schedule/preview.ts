// A proposal and a preview, as the caller sees them. Neither stores anything.
import { createHash } from 'node:crypto';
import type { Parsed } from '@shared/core/api/route';
import { formatDate } from '@shared/core/time';
import { assumedHours, horizonYears, type schedule } from '@shared/production/schedule';
import type { Reading } from '@server/core/context';
import { forecastFor, type Forecast } from '../forecast/forecast';
import { isKept, type Job, type Slot } from '../forecast/jobs';
import { movesIn, withMoves } from './moves';
import { mayMove } from './reschedule';
import { tryScenario, type Scenario, type Tried } from './scenario';
import { daysLateAt, hasPlans, newOrderId, type Order, type Shop } from '../forecast/shop';
import { toolWaitsOf, withToolWait } from '../forecast/tool-waits';
import { waitsIn, waitText } from '../forecast/waits';

const named = ({ id, code, partName }: Order) => ({
  orderId: id === newOrderId ? null : id,
  orderCode: code,
  partName,
});

const isOnOwnMachine = ({ scope }: Reading, shop: Shop, machineId: number | null) => {
  const machine = shop.machines.get(machineId ?? 0);
  return !!machine && scope.covers(machine);
};

const positionOf = (shop: Shop, { stage }: Job, { machineId, startAt, endAt }: Slot, quantity: number) => ({
  machineId,
  machineName: shop.machines.get(machineId ?? 0)?.name ?? '',
  supplierName: stage.step.supplierName,
  quantity,
  startAt,
  endAt,
});

function workDescriber(reading: Reading, { draft }: Tried) {
  const waitOf = waitsIn(draft);
  return (job: Job, slot: Slot) => ({
    ...named(job.stage.order),
    planId: job.plan?.id ?? null,
    sequence: job.stage.step.sequence,
    operation: job.stage.step.name,
    ...positionOf(draft.shop, job, slot, job.quantity),
    basis: job.basis,
    waitsFor: waitText(reading, waitOf(job)),
  });
}

/** What is true of a part's operation is said once, for the first order that has it. */
function notesOn({ t }: Reading, { draft, placed, blocks }: Tried) {
  const about = (order: Order) => ({ ...named(order), partId: order.partId });
  const blocked = blocks.map(({ order, cause, step }) => ({
    ...about(order),
    kind: 'blocked' as const,
    text: t(`schedule.note.${cause}`, { operation: step?.name ?? '', years: horizonYears }),
  }));

  const said = new Set<string>();
  const notes = [];
  const pushed = draft.jobs().flatMap(({ isMoved, plan, stage }) => (isMoved && plan ? stage.order : []));
  for (const job of [...new Set([...placed, ...pushed])].flatMap((order) => draft.jobsOf(order))) {
    const { order, step } = job.stage;
    const isPlaced = placed.has(order) && !isKept(job) && step.supplierId === null;
    const kinds = [
      job.plan?.pinned && !job.isStarted && !draft.isFed(job) && ('pinnedEarly' as const),
      isPlaced && (job.basis === 'lastRun' || job.basis === 'assumed') && job.basis,
      isPlaced && !step.named && step.ranOn.length === 0 && draft.shop.machines.size > 1 && ('anyMachine' as const),
    ];
    for (const kind of kinds) {
      const key = `${kind} ${kind === 'pinnedEarly' ? order.id : order.partId} ${step.name}`;
      if (!kind || said.has(key)) continue;
      said.add(key);
      const seconds = Math.round(job.perPiece / 100) / 10;
      const facts = { operation: step.name, hours: assumedHours, seconds, order: step.lastRun?.orderCode ?? '' };
      notes.push({ ...about(order), kind, text: t(`schedule.note.${kind}`, facts) });
    }
  }
  return [...blocked, ...notes];
}

/** Outsourced work that has not left yet has a time only once what comes before it has one. */
function isScheduled({ placed }: Tried, { plan, isStarted, stage, doneAt }: Job) {
  return !!plan || isStarted || (doneAt < Infinity && (placed.has(stage.order) || hasPlans(stage.order)));
}

export async function propose(reading: Reading, { orderIds }: Parsed<typeof schedule.propose>) {
  const tried = await tryScenario(reading, { orderIds: orderIds ?? undefined });
  const { draft } = tried;
  const described = workDescriber(reading, tried);
  const plans = draft.jobs().flatMap((job) => {
    const { slot, stage } = job;
    if (!slot || !isScheduled(tried, job)) return [];
    if (!mayMove(reading.scope, stage.order) && !isOnOwnMachine(reading, draft.shop, slot.machineId)) return [];
    return Object.assign(described(job, slot), {
      orderId: stage.order.id,
      stepId: stage.step.id,
      kept: Number(isKept(job)),
    });
  });
  return { plans, notes: notesOn(reading, tried) };
}

/** Those of the caller's orders, and of others' on the caller's machines, that are asked about, moved, or end at another time. */
function ordersConcerned(
  reading: Reading,
  tried: Tried,
  moved: ReadonlySet<Order>,
  [before, after]: readonly [Forecast, Forecast],
) {
  const { shop } = tried.draft;
  const isSeen = (order: Order) =>
    mayMove(reading.scope, order) ||
    order.steps.some(({ plans }) => plans.some(({ machineId }) => isOnOwnMachine(reading, shop, machineId)));
  function finishIn({ orders }: Forecast, { id }: Order) {
    const { order, finishAt: at = null } = orders.get(id) ?? {};
    return { at, daysLate: order ? daysLateAt(shop, order, at) : 0 };
  }

  const rows = [...tried.draft.stages.keys()].filter(isSeen).map((order) => {
    const { customer, quantity, priority, dueDate } = order;
    const row = { ...named(order), customer, quantity, priority, dueDate, asked: Number(tried.asked.includes(order)) };
    const [was, will] = [hasPlans(order) ? finishIn(before, order) : null, finishIn(after, order)];
    const isListed = row.asked || moved.has(order) || (was && was.at !== will.at);
    return Object.assign(row, { before: was, after: will, isListed, becomesLate: will.daysLate > 0 && !was?.daysLate });
  });
  return {
    seen: rows,
    orders: rows
      .filter(({ isListed }) => isListed)
      .sort((a, b) => Number(b.becomesLate) - Number(a.becomesLate) || b.asked - a.asked),
    late: {
      before: rows.filter((row) => row.before?.daysLate).length,
      after: rows.filter((row) => (row.before || row.isListed) && row.after.daysLate > 0).length,
    },
  };
}

/** The moves of a scenario, and what they lead to. `fingerprint` is the same as long as both are. */
export async function outcomeOf(reading: Reading, scenario: Scenario) {
  const tried = await tryScenario(reading, scenario);
  const moves = movesIn(tried.draft);
  const forecasts = [await forecastFor(tried.before), await forecastFor(withMoves(tried.draft.shop, moves))] as const;
  const concerned = ordersConcerned(reading, tried, new Set(moves.map(({ job }) => job.stage.order)), forecasts);
  // Every report shifts some finish by minutes, so only the day counts.
  const dayOf = (at: number | null) => at && formatDate(at - 1, reading.settings.timeZone);
  const decisive = [
    [scenario.change, scenario.order, scenario.breakdown],
    tried.asked.map(({ id, version }) => [id, version]),
    moves.map(({ job, to }) => [job.stage.step.id, job.plan?.id, job.plan?.version, to]),
    concerned.orders.flatMap(({ orderId, becomesLate }) => (becomesLate ? [orderId] : [])),
    concerned.orders.flatMap(({ asked, after }) => (asked ? [dayOf(after.at)] : [])),
  ];
  const fingerprint = createHash('sha256').update(JSON.stringify(decisive)).digest('base64url');
  return { tried, moves, ...concerned, after: forecasts[1], fingerprint };
}

export async function preview(reading: Reading, scenario: Scenario) {
  const { tried, moves, seen, orders, late, after, fingerprint } = await outcomeOf(reading, scenario);
  const [toolsNow, toolsAfter] = [await toolWaitsOf(reading), await toolWaitsOf(reading, after)];
  const { draft, placed, reach } = tried;
  const described = workDescriber(reading, tried);
  const moved = new Set(moves.map(({ job }) => job));
  const changed = new Set(moves.map(({ job }) => job.stage.order));
  const isShownOutside = ({ stage, isStarted }: Job) =>
    stage.step.supplierId !== null && !isStarted && placed.has(stage.order) && changed.has(stage.order);
  const shown = draft.jobs().flatMap((job) => {
    const { slot, plan } = job;
    if (!slot || !(moved.has(job) || isShownOutside(job))) return [];
    const { order, step } = job.stage;
    const work = described(job, slot);
    const asPlanned = { stepId: step.id, planId: plan?.id ?? 0, machineId: slot.machineId };
    const missingTools = toolsAfter.lackedBy(order.id, asPlanned);
    return Object.assign(work, {
      from: plan && positionOf(draft.shop, job, plan, plan.quantity),
      missingTools,
      waitsFor: withToolWait(reading, missingTools, work.waitsFor),
    });
  });
  // An order that does not move may still lose its tool to one that does.
  const shortOfTools = seen.flatMap(({ orderId, orderCode, partName, asked, isListed }) => {
    const missingTools = toolsAfter.lackedBy(orderId ?? newOrderId);
    const isNews = isListed || missingTools !== toolsNow.lackedBy(orderId ?? newOrderId);
    return missingTools && isNews ? { orderId, orderCode, partName, missingTools, asked } : [];
  });
  return {
    token: `${reading.now}.${fingerprint}`,
    reach,
    orders,
    moves: shown,
    late,
    shortOfTools: shortOfTools.sort((a, b) => b.asked - a.asked),
    notes: notesOn(reading, tried),
  };
}
