// What the three lists share: how their rows are named, and how a page and its totals come to be worked out once.
import type { AnyListRoute } from '@shared/core/api/list';
import { minute } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { daysOf, type Selection } from './machine-time';
import type { Slot } from './stretches';

// oxfmt-ignore
export const aboutTypes = {
  id: 'text', place: 'integer', machineId: 'integer', machineName: 'text', machineCode: 'text', day: 'text', shiftName: 'text',
} as const;

export interface Place {
  machine: { machineId: number; machineName: string; machineCode: string };
  slot: Pick<Slot, 'day' | 'shiftName'>;
}

/** A row's names. Those that its grouping does not tell apart are empty. */
export function namesOf(by: 'machine' | 'day' | 'shift' | 'each' | 'reason', { machine, slot }: Place) {
  const has = (part: typeof by) => by === part || by === 'each';
  const names = {
    ...(has('machine') ? machine : { machineId: null, machineName: '', machineCode: '' }),
    day: has('day') ? slot.day : '',
    shiftName: has('shift') ? slot.shiftName : '',
  };
  return { ...names, id: `${names.machineId ?? ''} ${names.day} ${names.shiftName}` };
}

/** The answer holds until a watched topic changes, or the minute does. */
export function once<Rows>(
  reading: Reading,
  list: AnyListRoute,
  chosen: Selection,
  own: unknown,
  work: () => Promise<Rows>,
) {
  const { scope, share, now, language } = reading;
  const asked = [daysOf(reading, chosen), chosen.machineId, chosen.groupId, chosen.shift, chosen.noShift, own];
  const question = JSON.stringify([scope.isEverything, scope.key, language, Math.floor(now / minute), asked]);
  return share ? share({ path: list.table.name, watches: list.watches }, question, work) : work();
}

export async function periodName(reading: Reading, query: Record<string, unknown>) {
  const { firstDay, lastDay } = daysOf(reading, query);
  return { name: `${firstDay}~${lastDay}` };
}
