import type { Parsed } from '@shared/core/api/route';
import { endsNextDay, shiftLength, shiftsOverlap } from '@shared/plant/production-day';
import { shifts } from '@shared/plant/shifts';
import type { Work } from '@server/core/context';
import { insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { enabledShifts, keepPastDays } from './calendar';

type ShiftForm = Parsed<typeof shifts.add>;

const rows = listing(
  shifts.list,
  {
    query: ({ db }) => db.selectFrom('shift').selectAll(),
    order: ['startTime', 'id'],
  },
  async (found) =>
    found.map((shift) =>
      Object.assign(shift, {
        hours: Number((shiftLength(shift) / 60).toFixed(2)),
        overnight: Number(endsNextDay(shift)),
      }),
    ),
);

async function beginChange(work: Work) {
  // A new shift has no row to lock yet, so every change locks the company's row.
  await work.tx.selectFrom('org').select('id').where('parentId', 'is', null).forNoKeyUpdate().execute();
  await keepPastDays(work);
  work.changed('shift');
}

async function check(work: Work, form: ShiftForm, except?: number) {
  const { tx } = work;
  await beginChange(work);
  await requireUnique(work, { area: 'shift', table: 'shift', except }, { name: form.name });
  if (!form.enabled) return;

  const other = (await enabledShifts(tx)).find((shift) => shift.id !== except && shiftsOverlap(shift, form));
  if (other) throw new Refusal('shift.error.overlap', { name: other.name, from: other.startTime, to: other.endTime });
}

export async function addShift(work: Work, form: ShiftForm) {
  await check(work, form);
  return insertRow(work.tx, 'shift', form);
}

export const shiftEndpoints = serveResource(shifts, rows, {
  add: addShift,
  async edit(work, { id, version, ...form }) {
    await check(work, form, id);
    await saveEdit(work.tx, 'shift', { id, version }, form);
  },
  async remove(work, id) {
    await beginChange(work);
    await lockRow(work.tx, 'shift', id);
    await work.tx.deleteFrom('shift').where('id', '=', id).execute();
  },
});
