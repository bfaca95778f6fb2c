// The clock starts on Tuesday 10 March 2026, at 10:00 in Shanghai.
import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { day, formatTime, hour } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { comingShifts, shifts } from '@shared/plant/shifts';
import { productionPlans } from '@shared/production/plans';
import { builtInParameters } from '@shared/system/parameters';
import { workCalendarOf } from '@server/plant/work-calendar';
import { productionOf } from '../../support/production';
import { startShop, type Shop } from '../../support/shop';

const march = (date: number) => `2026-03-${String(date).padStart(2, '0')}`;
const days = (first: number, last = first) => ({ firstDay: march(first), lastDay: march(last) });
const weekdays = [1, 2, 3, 4, 5];

function calendarIn({ admin, as, act, clock }: Shop) {
  const month = async (first: number, last: number, machineId?: number) =>
    (await admin.call(workCalendar.month, { day: march(1), machineId })).days.filter(
      (one) => one.day >= march(first) && one.day <= march(last),
    );
  return {
    /** Days pass, and the administrator signs in again. */
    async pass(count: number) {
      clock.advance(count * day);
      Object.assign(admin, await as(admin.id));
    },
    month,
    hours: async (first: number, last: number, machineId?: number) =>
      (await month(first, last, machineId)).map(({ hours }) => hours),
    /** What the schedule is given, as `dd HH:mm`. */
    async spans(machineId: number | null, first: number, last: number) {
      const from = Date.parse(`${march(first)}T00:00+08:00`);
      const found = (await act(workCalendarOf)).workingSpans(machineId, {
        from,
        until: from + (last - first + 1) * day,
      });
      const shown = (instant: number) => formatTime(instant, 'Asia/Shanghai').slice(8, 16);
      return found.map((span) => `${shown(span.from)} to ${shown(span.until)}`);
    },
    planned: async (first: number, last: number) =>
      (await admin.call(overview.output, { beginTime: march(first), endTime: march(last) })).days.map(
        ({ planned }) => planned,
      ),
  };
}

test("a dated entry wins over the week, a machine's own over the factory's, and a night belongs to the day it began", async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const { month, hours, spans } = calendarIn(shop);
  const [lathe, mill] = [await given.machine({ name: 'Lathe' }), await given.machine()];
  const machineIds = [lathe.id];
  expect(await spans(null, 13, 15)).toEqual(['13 00:00 to 16 00:00']);

  const byDay = await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  await admin.call(shifts.add, { name: 'Night', startTime: '22:00', endTime: '06:00' });
  await admin.call(workCalendar.setWeek, { weekdays });
  await admin.call(workCalendar.setWeek, { machineIds, shiftIds: [byDay.id] });
  expect(await spans(mill.id, 14, 16)).toEqual([
    '14 00:00 to 14 06:00',
    '16 08:00 to 16 16:00',
    '16 22:00 to 17 00:00',
  ]);
  // The weekend before the change stays as it was.
  expect(await hours(7, 15, lathe.id)).toEqual([16, 16, 16, 8, 8, 8, 8, 0, 0]);

  await admin.call(workCalendar.overtime, { ...days(16, 20), startTime: '16:00', endTime: '18:00' });
  await admin.call(workCalendar.mark, { ...days(17, 19), kind: 'holiday', note: 'Fair' });
  await admin.call(workCalendar.mark, { ...days(21), kind: 'working' });
  await admin.call(workCalendar.mark, { ...days(18), machineIds, kind: 'working' });
  await admin.call(workCalendar.mark, { ...days(16), machineIds, kind: 'holiday' });
  await admin.call(workCalendar.overtime, { ...days(20), machineIds, startTime: '20:00', endTime: '23:00' });
  await admin.call(workCalendar.overtime, { ...days(20), machineIds, startTime: '21:00', endTime: '02:00' });
  expect(await hours(16, 22, mill.id)).toEqual([18, 0, 0, 0, 18, 16, 0]);
  expect(await hours(16, 22, lathe.id)).toEqual([0, 0, 8, 0, 13, 8, 0]);
  expect(await spans(lathe.id, 20, 21)).toEqual([
    '20 08:00 to 20 16:00',
    '20 21:00 to 21 02:00',
    '21 08:00 to 21 16:00',
  ]);
  expect(await month(18, 22)).toMatchObject([
    { kind: 'holiday', note: 'Fair', machines: ['Lathe'] },
    { kind: 'holiday', machines: [] },
    { kind: 'usual', shifts: ['Day', 'Night'], overtime: [{ startTime: '16:00', endTime: '18:00' }] },
    { kind: 'working' },
    { kind: 'rest' },
  ]);

  await admin.call(workCalendar.reset, days(19));
  await admin.call(workCalendar.reset, { ...days(16, 18), machineIds });
  const [makeUp] = (await admin.call(workCalendar.list, { kind: 'working' })).rows;
  await admin.call(workCalendar.remove, { id: makeUp.id });
  expect(await hours(16, 21, lathe.id)).toEqual([10, 0, 0, 8, 13, 0]);

  const refusals = [
    await admin.attempt(workCalendar.setWeek, { weekdays: [] }),
    await admin.attempt(workCalendar.setWeek, {}),
    await admin.attempt(workCalendar.setWeek, { machineIds, shiftIds: [] }),
    await admin.attempt(workCalendar.setWeek, { weekdays, appliesFrom: march(9) }),
    await admin.attempt(shifts.edit, { ...byDay, enabled: false, appliesFrom: march(30) }),
    await admin.attempt(shifts.remove, { ids: [byDay.id] }),
    await admin.attempt(workCalendar.overtime, { ...days(23), startTime: '09:00', endTime: '11:00' }),
    await admin.attempt(workCalendar.mark, { firstDay: march(1), lastDay: '2062-03-01', kind: 'holiday' }),
  ];
  expect(refusals.map(({ msg }) => msg)).toEqual(
    [
      'one working day',
      'one working day',
      'one shift',
      '2026-03-10 or later',
      '“Lathe” would have no shift from 2026-03-30',
      '“Lathe” would have no shift from 2026-03-10',
      'working time already',
      '366 days',
    ].map((text) => expect.stringContaining(text)),
  );

  await admin.call(workCalendar.setWeek, { weekdays: [...weekdays, 6], appliesFrom: march(23) });
  expect(await hours(28, 29)).toEqual([16, 0]);
  const [, coming] = (await admin.call(workCalendar.month, {})).weeks;
  await admin.call(workCalendar.withdrawWeek, { id: coming.id });
  expect(await hours(28, 29)).toEqual([0, 0]);
});

test('nothing is due on a holiday, and neither it nor a new week changes what earlier days were asked for', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const { pass, planned } = calendarIn(shop);
  const make = productionOf(shop);
  const { id: machineId } = await given.machine();
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  const plan = { machineId, startAt: `${march(9)} 08:00:00`, endAt: `${march(16)} 16:00:00` };
  const [{ id: planId }] = (await make.planned({ quantity: 800, plan })).plans;
  expect(await planned(9, 16)).toEqual(Array(8).fill(100));

  await admin.call(workCalendar.setWeek, { weekdays });
  await admin.call(workCalendar.mark, { ...days(12), kind: 'holiday' });
  expect(await planned(9, 16)).toEqual([100, 175, 175, 0, 175, 0, 0, 175]);
  // From 10:00 today to 10:00 next Tuesday.
  const { work } = await admin.call(productionPlans.ofMachine, { id: machineId });
  expect(work).toMatchObject({ plannedHours: 30, workingHours: 32 });

  await pass(1);
  await admin.call(workCalendar.reset, days(12));
  expect(await planned(9, 16)).toEqual([100, 175, 131, 132, 131, 0, 0, 131]);

  await admin.call(workCalendar.mark, { ...days(11, 16), kind: 'holiday' });
  expect(await planned(9, 16)).toEqual([100, 175, 0, 0, 0, 0, 0, 0]);
  await make.report(planId, 5);
  expect(await admin.call(overview.today, {})).toMatchObject({ output: 5, planned: 0 });
});

test('a change of shifts waits for its day, several may wait, and each can be withdrawn until then', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { pass, hours, spans } = calendarIn(shop);
  const holding = async () =>
    (await admin.call(shifts.list, { enabled: true })).rows.map((row) => `${row.startTime}-${row.endTime}`);
  await productionOf(shop).planned({ plan: { startAt: `${march(9)} 08:00:00` } });
  const long = await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '20:00' });
  const late = { name: 'Late', startTime: '16:00', endTime: '24:00', appliesFrom: march(11) };

  expect((await admin.attempt(shifts.add, late)).msg).toContain('From 2026-03-11, “Day” (08:00 to 20:00)');
  await admin.call(shifts.edit, { ...long, endTime: '16:00', appliesFrom: march(11) });
  const added = await admin.call(shifts.add, late);
  await admin.call(shifts.add, { name: 'Night', startTime: '00:00', endTime: '08:00', appliesFrom: march(13) });
  await admin.call(shifts.edit, { ...added, enabled: false, appliesFrom: march(14) });
  expect(await holding()).toEqual(['08:00-20:00']);
  expect(await hours(9, 14)).toEqual([24, 12, 16, 16, 24, 16]);
  expect(await admin.call(comingShifts.list, {})).toMatchObject([
    { firstDay: march(11), shifts: [{ endTime: '16:00', changed: true }, { name: 'Late' }] },
    { firstDay: march(13), shifts: [{ name: 'Night', changed: true }, { changed: false }, { changed: false }] },
    { firstDay: march(14), shifts: [{}, {}, { name: 'Late', enabled: false }] },
  ]);

  await admin.call(comingShifts.withdraw, { firstDay: march(13) });
  expect((await admin.call(shifts.list, {})).rows.map(({ name }) => name)).toEqual(['Day', 'Late']);

  await pass(2);
  expect(await holding()).toEqual(['08:00-16:00', '16:00-24:00']);
  expect((await admin.attempt(comingShifts.withdraw, { firstDay: march(11) })).error).toBe('calendar.error.inForce');
  await admin.call(shifts.edit, { ...(await admin.call(shifts.get, long)), startTime: '07:00' });
  expect(await holding()).toEqual(['07:00-16:00', '16:00-24:00']);
  expect(await hours(9, 14)).toEqual([24, 12, 16, 17, 17, 9]);
  expect(await spans(null, 11, 12)).toEqual(['11 08:00 to 12 00:00', '12 07:00 to 13 00:00']);
});

test('a night is an hour shorter when summer time begins, and an hour longer when it ends', async () => {
  const shop = await startShop();
  const { admin, act } = shop;
  await act(async ({ tx, changed }) => {
    const zone = builtInParameters.timeZone.key;
    await tx.updateTable('parameter').set({ value: 'Europe/Berlin' }).where('key', '=', zone).execute();
    changed('parameter');
  });
  const hoursOn = async (date: string) =>
    (await admin.call(workCalendar.month, { day: date })).days.find((one) => one.day === date)?.hours;
  expect([await hoursOn('2026-03-29'), await hoursOn('2026-10-25')]).toEqual([23, 25]);

  await admin.call(shifts.add, { name: 'Night', startTime: '22:00', endTime: '06:00' });
  expect([await hoursOn('2026-03-28'), await hoursOn('2026-03-29'), await hoursOn('2026-10-24')]).toEqual([7, 8, 9]);
  const from = Date.parse('2026-03-28T12:00Z');
  expect((await act(workCalendarOf)).workingSpans(null, { from, until: from + 24 * hour })).toEqual([
    { from: Date.parse('2026-03-28T21:00Z'), until: Date.parse('2026-03-29T04:00Z') },
  ]);
});

test("a workshop keeps its own machines' calendar, but neither the factory's nor another's", async () => {
  const { admin, given } = await startShop();
  const orgId = await given.org();
  const [ours, theirs] = [await given.machine({ orgId }), await given.machine({ orgId: await given.org() })];
  const permissions = ['cutter:calendar:list', 'cutter:calendar:edit'];
  const foreman = await given.user({ permissions, dataScope: '3', orgId });
  const holiday = { ...days(12), kind: 'holiday' } as const;
  await admin.call(workCalendar.mark, holiday);
  await admin.call(workCalendar.mark, { ...holiday, machineIds: [theirs.id] });
  const [theirEntry, factoryEntry] = (await admin.call(workCalendar.list, {})).rows;
  await foreman.call(workCalendar.mark, { ...holiday, machineIds: [ours.id] });

  const replies = [
    await foreman.attempt(workCalendar.mark, holiday),
    await foreman.attempt(workCalendar.setWeek, { weekdays }),
    await foreman.attempt(workCalendar.remove, factoryEntry),
    await foreman.attempt(workCalendar.remove, theirEntry),
    await foreman.attempt(workCalendar.reset, { ...days(12), machineIds: [ours.id, theirs.id] }),
    await foreman.attempt(workCalendar.month, { machineId: theirs.id }),
  ];
  expect(replies.map(({ error }) => error)).toEqual([
    ...Array(3).fill('calendar.error.wholeFactory'),
    ...Array(3).fill('common.error.outOfScope'),
  ]);
  expect((await foreman.call(workCalendar.list, {})).rows.map(({ machineId }) => machineId)).toEqual([ours.id, null]);
  expect((await foreman.call(workCalendar.month, {})).days.flatMap(({ machines }) => machines)).toEqual([ours.name]);
});
