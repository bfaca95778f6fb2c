// Reads the machines, the days and the log that a report is about.
import { setImmediate } from 'node:timers/promises';
import type * as z from 'zod';
import { day, formatDate } from '@shared/core/time';
import { addDays, productionDay } from '@shared/plant/production-day';
import { workingTimeOf } from '@shared/plant/working-time';
import { daysUntil } from '@shared/production/figures';
import { mostDays, usualDays, type selection } from '@shared/production/oee';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { downUntil } from '@server/plant/down-machines';
import { statesOf } from '@server/plant/states/states-of';
import { workRulesOf } from '@server/plant/work-calendar';
import { slotsOf, stretchesOf, type Slot } from './stretches';

export type Selection = z.output<typeof selection>;

export function daysOf({ now, settings }: Reading, { beginTime, endTime }: Selection) {
  const lastDay = endTime ?? formatDate(now, settings.timeZone);
  const firstDay = beginTime ?? addDays(lastDay, 1 - usualDays);
  const days = daysUntil(lastDay, firstDay) + 1;
  if (days < 1 || days > mostDays) throw new Refusal('oee.error.period', { days: mostDays }, { field: 'beginTime' });
  return { firstDay, lastDay };
}

/** A report lasts a day at most, and may reach into the period from either side. */
const marginDays = 2;

export async function machineTimeOf(reading: Reading, chosen: Selection) {
  const { db, scope, now } = reading;
  const { machineId, groupId } = chosen;
  const shift = chosen.noShift ? '' : chosen.shift;
  const { firstDay, lastDay } = daysOf(reading, chosen);
  const rules = await workRulesOf(reading, Date.parse(firstDay) - (marginDays + 1) * day);
  const latestDay = formatDate(now + day, 'UTC');
  const [before, after] = [
    addDays(firstDay, -marginDays),
    addDays(lastDay < latestDay ? lastDay : latestDay, marginDays),
  ];
  const slots = slotsOf(rules.calendar, before, after);
  const whole = { from: productionDay(rules.calendar, before).from, until: productionDay(rules.calendar, after).until };

  const machines = await db
    .selectFrom('machine')
    .select(['id as machineId', 'name as machineName', 'code as machineCode', 'enabled'])
    .where((eb) => scope.filter(eb.ref('orgId')))
    .$if(!!machineId, (query) => query.where('id', '=', machineId ?? 0))
    .$if(!!groupId, (query) => query.where('groupId', '=', groupId ?? 0))
    .orderBy('code')
    .execute();
  const planned = await db
    .selectFrom('downtime')
    .select(['machineId', 'startAt as from', downUntil(now).as('until'), 'reason'])
    .where('kind', '=', 'planned')
    .where('startAt', '<', whole.until)
    .where(downUntil(now), '>', whole.from)
    .orderBy('startAt')
    .orderBy('id')
    .execute();
  const downtimes = Map.groupBy(planned, (downtime) => downtime.machineId);
  const logs = await statesOf(
    reading,
    machines.map((machine) => machine.machineId),
    whole,
  );
  const workingTime = workingTimeOf(rules);
  const isChosen = (slot: Slot) =>
    slot.day >= firstDay && slot.day <= lastDay && (shift === undefined || slot.shiftName === shift);

  /** One at a time, so that a year's stretches are never all in memory, and other requests get their turn. */
  async function* eachMachine() {
    for (const { enabled, ...machine } of machines) {
      await setImmediate();
      const id = machine.machineId;
      const facts = { working: workingTime(id, whole), downtimes: downtimes.get(id) ?? [], log: logs.get(id) ?? [] };
      const withMargins = stretchesOf({ whole, now, slots, ...facts });
      const stretches = withMargins.filter(({ slot }) => isChosen(slot));
      const isKnown = stretches.some(({ logged }) => logged);
      if (enabled || isKnown) yield { machine, stretches, withMargins };
    }
  }
  return { days: [before, after] as const, slots: slots.filter(isChosen), isChosen, eachMachine };
}

export type MachineTime = Awaited<ReturnType<typeof machineTimeOf>>;

export const anyStates = async (db: Db) =>
  !!(await db.selectFrom('machineState').select('id').limit(1).executeTakeFirst());
