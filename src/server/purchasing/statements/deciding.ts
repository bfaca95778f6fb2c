import type { Parsed } from '@shared/core/api/route';
import { isUnsettled, type supplierStatements } from '@shared/purchasing/statements';
import type { Work } from '@server/core/context';
import { batches, lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import type { DecidedLine } from './lines';
import { statementOf } from './reading';

type Form = Parsed<typeof supplierStatements.decide>;

/** A closing locks the product table, so asking for any lock in it keeps the month as it is. */
async function lockStatement(work: Work, form: Form) {
  await work.tx.selectFrom('product').select('id').where('id', '=', 0).forKeyShare().execute();
  await lockRow(work.tx, 'supplier', form.supplierId);
  const { month, lines } = await statementOf(work, form);
  return { isClosed: month.closedAt !== null, lines };
}

function chosenLines(lines: readonly DecidedLine[], { keys, seenGross, status, theirGross }: Form) {
  const wanted = keys && new Set(keys);
  const chosen = lines.filter((one) => (wanted ? wanted.has(one.line.lineKey) : one.status === 'open'));
  if (wanted && chosen.length < wanted.size) throw new Refusal('supplierStatement.error.lineGone');
  if (chosen.length === 0) throw new Refusal('supplierStatement.error.nothingOpen');
  const gross = chosen.reduce((total, { line }) => total + line.gross, 0);
  if (seenGross !== undefined && seenGross !== gross)
    throw new Refusal('supplierStatement.error.changed', { amount: (gross / 100).toFixed(2) });
  if (status === 'differing' && chosen.length > 1 && theirGross !== 0)
    throw new Refusal('supplierStatement.error.oneFigure', {}, { field: 'theirGross' });
  return chosen;
}

async function save(work: Work, chosen: readonly DecidedLine[], { month, status, note, ...form }: Form) {
  const { tx, actor, now } = work;
  const theirGross = status === 'differing' ? (form.theirGross ?? null) : null;
  for (const some of batches(chosen)) {
    const keys = some.map(({ line }) => line.lineKey);
    // A line that is no longer carried over leaves the later months, and so does what was decided there.
    await tx
      .deleteFrom('statementDecision')
      .where('lineKey', 'in', keys)
      .where('month', status === 'carried' ? '=' : '>=', month)
      .execute();
    if (status === 'open') continue;
    const decision = { month, status, theirGross, note, deciderName: actor.name, decidedAt: now };
    const rows = some.map(({ line: { lineKey, supplierId, quantity, net, gross } }) =>
      Object.assign({ lineKey, supplierId, quantity, net, gross }, decision),
    );
    await tx.insertInto('statementDecision').values(rows).execute();
  }
  work.changed('supplierStatement');
  return { decided: chosen.length };
}

export async function decideLines(work: Work, form: Form) {
  const { isClosed, lines } = await lockStatement(work, form);
  if (isClosed) throw new Refusal('supplierStatement.error.frozen', { month: form.month });
  return save(work, chosenLines(lines, form), form);
}

/** A supplier's paper often comes after the month has closed. Its totals, and what was settled by then, stay as they are. */
export async function settleLines(work: Work, form: Form) {
  const { month } = form;
  const { isClosed, lines } = await lockStatement(work, form);
  if (!isClosed) throw new Refusal('month.error.notClosed', { month });
  if (form.status === 'carried') throw new Refusal('supplierStatement.error.frozenTotal', { month });
  const chosen = chosenLines(lines, form);
  if (chosen.some(({ statusAtClosing }) => statusAtClosing && !isUnsettled(statusAtClosing)))
    throw new Refusal('supplierStatement.error.frozen', { month });
  return save(work, chosen, form);
}
