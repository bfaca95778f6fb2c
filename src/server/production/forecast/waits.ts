// What a job that has not started is waiting for.
import type { Message } from '@shared/core/i18n/messages';
import type { Reading } from '@server/core/context';
import { ownerOf } from '../order-access';
import type { Draft } from './draft';
import type { Job } from './jobs';
import type { Machine, Order, Step } from './shop';

export type Wait =
  | { kind: 'pieces'; from: Step }
  | { kind: 'machine'; machine: Machine; order: Order }
  | { kind: 'downtime'; machine: Machine; reason: string }
  | { kind: 'calendar'; machine: Machine }
  | { kind: 'pinned' | 'planned' };

/** Each job's predecessor on its machine: of those that start before it, the one that ends last. */
function predecessorsIn(draft: Draft) {
  const last = new Map<number, { job: Job; endAt: number }>();
  const predecessors = new Map<Job, { job: Job; endAt: number } | undefined>();
  const placed = draft.jobs().flatMap((job) => (job.slot ? { job, slot: job.slot } : []));
  for (const { job, slot } of placed.sort((a, b) => a.slot.startAt - b.slot.startAt)) {
    if (slot.machineId === null) continue;
    const [before, endAt] = [last.get(slot.machineId), job.isStarted ? job.doneAt : slot.endAt];
    predecessors.set(job, before);
    if (endAt > (before?.endAt ?? 0)) last.set(slot.machineId, { job, endAt });
  }
  return predecessors;
}

/** The wait is for whatever comes last: the pieces, the machine or its working time. Null if it can start now. */
export function waitsIn(draft: Draft) {
  let predecessors: ReturnType<typeof predecessorsIn> | undefined;
  return (job: Job): Wait | null => {
    const { slot, stage } = job;
    if (!slot || job.running || job.doneAt === Infinity) return null;
    const fedAt = draft.fedFrom(job, slot.machineId);
    const pieces = stage.before && fedAt > 0 ? ({ kind: 'pieces', from: stage.before.step } as const) : null;
    const machine = draft.shop.machines.get(slot.machineId ?? 0);
    if (!machine || fedAt > slot.startAt) return pieces;
    if (slot.startAt <= draft.opening) return null;

    predecessors ??= predecessorsIn(draft);
    const before = predecessors.get(job);
    const since = { from: Math.max(fedAt, before?.endAt ?? 0, draft.opening), until: slot.startAt };
    if (draft.time.clock(machine.id).workedIn(since) > 0) return { kind: job.plan?.pinned ? 'pinned' : 'planned' };
    const [down] = draft.time.downIn(machine.id, since);
    if (down) return { kind: 'downtime', machine, reason: down.reason };
    if (since.from === fedAt) return pieces;
    return since.from === before?.endAt
      ? { kind: 'machine', machine, order: before.job.stage.order }
      : { kind: 'calendar', machine };
  };
}

function messageOf({ scope }: Reading, wait: Wait): Message {
  switch (wait.kind) {
    case 'pieces': {
      const { name: operation, supplierName: supplier } = wait.from;
      return { key: supplier ? 'schedule.wait.supplier' : 'schedule.wait.operation', params: { operation, supplier } };
    }
    case 'machine': {
      const { machine, order } = wait;
      const isNamed = order.code !== '' && (scope.covers(machine) || scope.covers(ownerOf(order)));
      return {
        key: `schedule.wait.${isNamed ? 'machine' : 'busy'}`,
        params: { machine: machine.name, order: order.code },
      };
    }
    case 'downtime':
      return { key: 'schedule.wait.downtime', params: { machine: wait.machine.name, reason: wait.reason } };
    case 'calendar':
      return { key: 'schedule.wait.calendar', params: { machine: wait.machine.name } };
    default:
      return { key: `schedule.wait.${wait.kind}` };
  }
}

/** In the caller's language, or empty. It names another order only to those who may see that order's plan. */
export function waitText(reading: Reading, wait: Wait | null) {
  if (!wait) return '';
  const { key, params } = messageOf(reading, wait);
  return reading.t(key, params);
}
