import type { Parsed } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { lengthOf } from '@shared/plant/working-time';
import { dueStates, toolsDue, type DueRow, type DueState } from '@shared/tooling/due';
import { tName } from '@shared/tooling/t-numbers';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { exportRows } from '@server/core/lists/export';
import { found } from '@server/core/refusal';
import { workCalendarOf, type WorkCalendar } from '@server/plant/work-calendar';
import { visiblePlans } from '@server/production/plans/plan-rows';
import { onMachines } from './on-machines';

type OnMachine = Awaited<ReturnType<typeof onMachines>>[number];
type Filters = Partial<Parsed<typeof toolsDue.list>>;

/** A tool is due soon once no more than this share of one set's life is left. */
const lastShare = 0.2;

function stateOf({ since, expected, made, perSet }: OnMachine, toMake: number): DueState {
  if (since === null) return 'notIssued';
  if (expected === null) return 'noLife';
  const left = expected - (made ?? 0);
  if (left < 0) return 'overdue';
  if (left >= toMake) return 'lasts';
  return left <= (perSet ?? 0) * lastShare ? 'soon' : 'later';
}

/** The working time of one piece: as the job has reported it on this machine, or else its standard. */
function paceOf({ worked, machineId }: OnMachine, standardSeconds: number, calendar: WorkCalendar) {
  const pieces = worked.reduce((sum, report) => sum + report.pieces, 0);
  const time = worked.reduce(
    (sum, { startAt: from, endAt: until }) =>
      sum + (lengthOf(calendar.workingSpans(machineId, { from, until })) || until - from),
    0,
  );
  return pieces > 0 && time > 0 ? time / pieces : standardSeconds * 1000 || null;
}

const inWords = ({ t }: Reading, minutes: number) =>
  minutes < 120 ? t('due.minutes', { minutes }) : t('due.hours', { hours: Math.round(minutes / 60) });

export async function dueRows(reading: Reading, { machineId, productId, state }: Filters) {
  const { db } = reading;
  const plans = visiblePlans(reading).select('step.seconds');
  const lines = (await onMachines(reading, { machineIds: machineId ? [machineId] : undefined })).filter(
    (line) => !line.isLent && line.productId === (productId ?? line.productId),
  );
  if (lines.length === 0) return [];
  const calendar = await workCalendarOf(reading);
  const products = new Map<number, Pick<DueRow, 'productName' | 'specification' | 'brandName'>>();
  for (const ids of batches([...new Set(lines.map((line) => line.productId))]))
    for (const { id, ...names } of await db
      .selectFrom('product')
      .select(['id', ...productNameColumns])
      .where('id', 'in', ids)
      .execute())
      products.set(id, names);

  const linesOf = Map.groupBy(lines, ({ planId }) => planId);
  const rows = [];
  for (const ids of batches([...linesOf.keys()])) {
    for (const plan of await plans.where('plan.id', 'in', ids).execute()) {
      const own = found(linesOf.get(plan.id));
      const pace = paceOf(found(own[0]), plan.seconds, calendar);
      for (const line of own) {
        const { lineId, tNumber, since, sets, made, expected } = line;
        const piecesLeft = expected === null ? null : expected - (made ?? 0);
        const minutesLeft =
          pace && piecesLeft !== null && piecesLeft >= 0 ? Math.floor((piecesLeft * pace) / minute) : null;
        rows.push({
          ...plan,
          ...found(products.get(line.productId)),
          key: `${plan.id}-${lineId}`,
          productId: line.productId,
          tNumber,
          station: tName(tNumber),
          state: stateOf(line, plan.quantity - plan.made),
          issuedAt: since,
          sets: since === null ? null : Math.round(sets * 10) / 10,
          made,
          expected,
          piecesLeft,
          minutesLeft,
          timeLeft: minutesLeft === null ? '' : inWords(reading, minutesLeft),
        });
      }
    }
  }
  const rank = (row: { state: DueState }) => dueStates.values.indexOf(row.state);
  return rows
    .filter((row) => row.state === (state ?? row.state))
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        (a.minutesLeft ?? 0) - (b.minutesLeft ?? 0) ||
        (a.piecesLeft ?? 0) - (b.piecesLeft ?? 0) ||
        a.id - b.id ||
        a.tNumber - b.tNumber,
    );
}

export const dueEndpoints = [
  read(toolsDue.list, async (reading, query) => {
    const { pageNum, pageSize } = query;
    const rows = await dueRows(reading, query);
    return { total: rows.length, rows: rows.slice((pageNum - 1) * pageSize, pageNum * pageSize) };
  }),
  read(
    toolsDue.export,
    async (reading, query) => exportRows(reading, toolsDue.list, query, await dueRows(reading, query)),
    {
      inWorker: true,
    },
  ),
];
