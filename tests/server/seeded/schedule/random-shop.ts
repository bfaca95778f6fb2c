// A random shop, set up through its routes, with a plain account of its calendar that shares no code with the product's.
import { suppliers } from '@shared/catalogue/suppliers';
import { day, hour, minute } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { shifts } from '@shared/plant/shifts';
import { parts } from '@shared/production/parts';
import type { Shop } from '../../../support/shop';
import type { Random } from '../random';

/** The factory is in Shanghai, which has no summer time. */
const offset = 8 * hour;
export const instantOf = (time: string) => Date.parse(`${time.replace(' ', 'T')}Z`) - offset;
export const timeOf = (instant: number) => new Date(instant + offset).toISOString().slice(0, 19).replace('T', ' ');
export const dateOf = (instant: number) => timeOf(instant).slice(0, 10);

/** In hours from the start of their day. */
const shiftPatterns = [
  [],
  [[8, 17]],
  [
    [8, 12],
    [13, 17],
  ],
  [
    [6, 14],
    [14, 22],
  ],
  [
    [8, 16],
    [21, 29],
  ],
];
const onClock = (hours: number) => `${String(hours % 24).padStart(2, '0')}:00`;

export async function randomShop({ admin, given, clock }: Shop, random: Random) {
  const pattern = random.pick(shiftPatterns);
  for (const [from, until] of pattern)
    await admin.call(shifts.add, { name: `From ${from}`, startTime: onClock(from), endTime: onClock(until) });
  const machineIds = [];
  for (let count = random.between(2, 6); count > 0; count -= 1) machineIds.push((await given.machine()).id);

  const week = random.pick([
    [1, 2, 3, 4, 5],
    [1, 2, 3, 4, 5, 6],
    [1, 2, 3, 4, 5, 6, 7],
  ]);
  const [odd, oddWeek] = [random.pick(machineIds), [1, 3, 5, 7]];
  await admin.call(workCalendar.setWeek, { weekdays: week });
  await admin.call(workCalendar.setWeek, { machineIds: [odd], weekdays: oddWeek });

  const hasEvenings = pattern.length === 0 || pattern.some(([first, last]) => first <= 18 && last >= 20);
  const entries = new Map<number, { kind: string; machineId: number | null }>();
  const today = Math.floor((clock.now + offset) / day);
  for (let count = 0; count < 6; count += 1) {
    const number = today + random.between(1, 20);
    if (entries.has(number)) continue;
    const kind = random.pick(['holiday', 'working', hasEvenings ? 'holiday' : 'overtime']);
    // The factory's make-up days and overtime are left to machines that keep its week.
    const machineId = kind === 'holiday' && random.between(0, 1) ? null : random.pick(machineIds);
    entries.set(number, { kind, machineId });
    const days = {
      firstDay: dateOf(number * day),
      lastDay: dateOf(number * day),
      machineIds: machineId ? [machineId] : [],
    };
    await (kind === 'overtime'
      ? admin.call(workCalendar.overtime, { ...days, startTime: '18:00', endTime: '20:00' })
      : admin.call(workCalendar.mark, { ...days, kind }));
  }

  const from = clock.now + random.between(1, 60) * hour;
  const down = [{ machineId: random.pick(machineIds), from, until: from + random.between(1, 30) * hour }];
  await admin.call(downtimes.add, {
    ...down[0],
    startAt: timeOf(from),
    endAt: timeOf(down[0].until),
    reason: 'Service',
  });

  function hoursOn(machineId: number, number: number) {
    const entry = entries.get(number);
    const kind = entry && (entry.machineId ?? machineId) === machineId ? entry.kind : '';
    // 1 January 1970 was a Thursday.
    const isInWeek = (machineId === odd ? oddWeek : week).includes(((number + 3) % 7) + 1);
    const usual =
      kind === 'working' || (isInWeek && kind !== 'holiday') ? (pattern.length > 0 ? pattern : [[0, 24]]) : [];
    return kind === 'overtime' ? [...usual, [18, 20]] : usual;
  }

  /** Whether a machine works in the minute that has this instant. */
  function works(machineId: number, instant: number) {
    if (down.some((one) => one.machineId === machineId && one.from <= instant && instant < one.until)) return false;
    const number = Math.floor((instant + offset) / day);
    return [number - 1, number].some((started) => {
      const hours = (instant + offset - started * day) / hour;
      return hoursOn(machineId, started).some(([first, last]) => first <= hours && hours < last);
    });
  }

  function workedIn(machineId: number, start: number, end: number) {
    let total = 0;
    for (let at = Math.floor(start / minute) * minute; at < end; at += minute)
      if (works(machineId, at)) total += Math.min(at + minute, end) - Math.max(at, start);
    return total;
  }

  const supplierId = (await admin.call(suppliers.add, { name: 'Platers' })).id;
  const routings = new Map();
  /** A plain part has whole minutes and no batches, which is what the schedule by the minute can do. */
  async function addPart(isPlain: boolean) {
    const operations = Array.from({ length: random.between(1, 4) }, (_, index) => {
      const name = `Operation ${index + 1}`;
      if (index > 0 && random.between(0, 7) === 0) return { name, supplierId, leadDays: random.between(1, 3) };
      return {
        name,
        machineIds: [...new Set([random.pick(machineIds), random.pick(machineIds)])].sort((a, b) => a - b),
        setupMinutes: random.pick([0, 15, 45]),
        seconds: isPlain ? 60 * random.between(1, 5) : random.between(7, 300),
        batch: isPlain ? 0 : random.pick([0, 10, 25]),
      };
    });
    const number = routings.size + 1;
    const { id } = await admin.call(parts.add, { name: `Part ${number}`, drawingNumber: `D-${number}`, operations });
    routings.set(id, operations);
    return id;
  }

  return { machineIds, down, works, workedIn, routings, addPart };
}
