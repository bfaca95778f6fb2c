// What has been issued for each line of a job's list already.
import { sql } from 'kysely';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Order, Step } from '@server/production/forecast/shop';
import { isChargedTo } from '@server/stock/ledger/charged-to';
import { loansWhere, type Loan } from '../due/loans';
import { onMachines } from '../due/on-machines';
import { supplyOf } from '../due/supply';
import type { ToolLine } from '../lists/tool-lines';

export interface Issued {
  /** What it holds, counted in new tools. */
  tools: number;
  /** What those can still make. */
  pieces: number;
}

export interface Listed {
  line: ToolLine;
  mounted: number;
  /** The pieces that one set makes. Null if it has no known life. */
  perSet: number | null;
}

type Row = Pick<ReturnType<typeof supplyOf>[number], 'issued' | 'sets'> & { piecesLeft: number | null };

interface Source {
  orders: readonly Order[];
  linesOf: (step: Step) => readonly Listed[];
  substitutesOf: (productId: number) => readonly number[];
}

const keyOf = (stepId: number, lineId: number) => `${stepId} ${lineId}`;

/** Tools that were drawn for an operation that has no plan yet. They are on no machine, and nothing has worn them. */
async function beforeAnyPlan({ db }: Reading, { orders, linesOf, substitutesOf }: Source) {
  const waiting = orders.filter(({ steps }) =>
    steps.some((step) => step.plans.length === 0 && linesOf(step).length > 0),
  );
  const loans: Loan[][] = [];
  for (const ids of batches(waiting.map(({ id }) => id)))
    loans.push(await loansWhere(db, isChargedTo('orderId', sql`(${sql.join(ids)})`)));
  const byId = new Map<number | null, Order>(waiting.map((order) => [order.id, order]));

  function listedIn(step: Step, productId: number) {
    const listed = linesOf(step).map(({ line }) => line.productId);
    return listed.find((id) => id === productId) ?? listed.find((id) => substitutesOf(id).includes(productId));
  }
  /** A take that names only the order was for a planned operation, if one of those lists the tool. */
  function stepOf({ orderId, stepId, productId }: Loan) {
    const fitting = byId
      .get(orderId)
      ?.steps.filter((step) => (stepId ?? step.id) === step.id && listedIn(step, productId));
    return fitting?.some(({ plans }) => plans.length > 0) ? undefined : fitting?.[0];
  }

  return [...Map.groupBy(loans.flat(), stepOf)].flatMap(([step, own]) => {
    if (!step) return [];
    return [...Map.groupBy(own, ({ productId }) => listedIn(step, productId))].flatMap(([productId, drawn]) => {
      const lines = linesOf(step).filter(({ line }) => line.productId === productId);
      const whole = drawn.map((loan) => Object.assign(loan, { share: 1 }));
      return supplyOf(lines, whole, []).map(({ line: { line }, issued, sets, expected: piecesLeft }) => ({
        stepId: step.id,
        lineId: line.id,
        machineId: null,
        issued,
        sets,
        piecesLeft,
      }));
    });
  });
}

const toolsIn = ({ issued, sets }: Row, { mounted, perSet }: Listed) =>
  perSet === null && sets > 0 ? issued : sets * mounted;

/** Gives each line's supplies by the machine that they are on, or null if they are on none. */
export async function issuedIn(reading: Reading, source: Source) {
  const rows = [...(await onMachines(reading, { ahead: true })), ...(await beforeAnyPlan(reading, source))];
  const byLine = Map.groupBy(rows, ({ stepId, lineId }) => keyOf(stepId, lineId));
  return (step: Step, listed: Listed) =>
    (byLine.get(keyOf(step.id, listed.line.id)) ?? []).map((row) => ({
      machineId: row.machineId,
      tools: toolsIn(row, listed),
      pieces: row.piecesLeft ?? 0,
    }));
}
