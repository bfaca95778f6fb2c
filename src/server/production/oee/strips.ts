// A day's strip for each machine, and the same stretches as a list.
import type { Parsed } from '@shared/core/api/route';
import { formatTime, hour, minute, wallClock } from '@shared/core/time';
import { productionDay, productionDayAt, type Span } from '@shared/plant/production-day';
import { dayStrips, machineTimes } from '@shared/production/oee';
import { figuresOf, remarkOn } from '@shared/production/oee-figures';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { aboutTypes, namesOf, once } from './grouping';
import { machineTimeOf, type Selection } from './machine-time';
import { isExtra, joined, type Stretch } from './stretches';
import { sumOf, talliesOf } from './tally';

const shown = (stretch: Stretch) => {
  const { kind, reason, from: startAt, until: endAt } = stretch;
  return { kind, reason, startAt, endAt, isExtra: Number(isExtra(stretch)) };
};

async function stripsOf(reading: Reading, { day: asked, ...chosen }: Parsed<typeof dayStrips>) {
  const { timeZone } = reading.settings;
  const calendar = await calendarOf(reading);
  const today = productionDayAt(calendar, reading.now).day;
  const day = asked && asked < today ? asked : today;
  const time = await machineTimeOf(reading, { ...chosen, beginTime: day, endTime: day });
  const whole = productionDay(calendar, day);
  const share = (length: number) => Math.round((1e5 * length) / (whole.until - whole.from)) / 1e5;
  const along = ({ from, until }: Span) => ({ left: share(from - whole.from), width: share(until - from) });

  const hours = [];
  const firstHour = whole.from + ((60 - wallClock(whole.from, timeZone).minute()) % 60) * minute;
  for (let at = firstHour; at < whole.until; at += 2 * hour)
    hours.push({ left: share(at - whole.from), time: formatTime(at, timeZone).slice(11, 16) });

  const tallies = (await talliesOf(reading, time, chosen.machineId)).machines;
  const machines = [];
  for await (const { machine, stretches } of time.eachMachine()) {
    const tally = sumOf(tallies[machines.length]?.bySlot.values() ?? []);
    const { utilization, oee } = figuresOf(tally);
    const drawn = joined(stretches, () => true).map((stretch) => Object.assign(shown(stretch), along(stretch)));
    machines.push({ ...machine, utilization, oee, remark: remarkOn(tally), stretches: drawn });
  }
  const shifts = time.slots.flatMap((slot) => (slot.shiftName ? { name: slot.shiftName, ...along(slot) } : []));
  return { day, today, hours, shifts, machines };
}

// oxfmt-ignore
const rowTypes = {
  ...aboutTypes, kind: 'text', reason: 'text', startAt: 'integer', endAt: 'integer', isExtra: 'integer', minutes: 'real', actorName: 'text',
} as const;

const actorOf = ({ kind, logged }: Stretch) => (kind === logged?.state ? logged.actorName : '');

/** They are all held in memory, and a month of 60 busy machines has about 60,000. */
const mostRows = 100_000;

async function rowsOf(reading: Reading, chosen: Selection, { reason, kind }: { reason?: string; kind?: string }) {
  const rows = [];
  for await (const { machine, stretches } of (await machineTimeOf(reading, chosen)).eachMachine()) {
    for (const stretch of joined(stretches, (a, b) => a.slot === b.slot && actorOf(a) === actorOf(b))) {
      if ((reason ?? stretch.reason) !== stretch.reason || (kind ?? stretch.kind) !== stretch.kind) continue;
      rows.push({
        ...namesOf('each', { machine, slot: stretch.slot }),
        ...shown(stretch),
        id: `${machine.machineId} ${stretch.from}`,
        minutes: Math.round((10 * (stretch.until - stretch.from)) / minute) / 10,
        actorName: actorOf(stretch),
      });
    }
    if (rows.length > mostRows) throw new Refusal('oee.error.tooMany', { rows: mostRows });
  }
  return rows.map((row, place) => Object.assign(row, { place }));
}

const rows = listing(machineTimes.list, {
  async query(reading, { cause, noCause, ...chosen }) {
    const only = { reason: noCause ? '' : cause, kind: chosen.kind };
    const given = await once(reading, machineTimes.list, chosen, only, () => rowsOf(reading, chosen, only));
    return selectGiven(reading.db, given, rowTypes);
  },
  countsInPage: true,
  order: ['place'],
});

export const stripEndpoints = [read(dayStrips, stripsOf), ...rows.endpoints(machineTimes.export)];
