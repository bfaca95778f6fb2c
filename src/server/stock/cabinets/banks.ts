import type { BankForm } from '@shared/stock/banks';
import { batches } from '@server/core/db/rows';
import type { Db, Row, Tx } from '@server/core/db/schema';

export async function banksOf(db: Db, cabinetIds: readonly number[]) {
  const banks: Row<'bank'>[] = [];
  for (const ids of batches(cabinetIds))
    banks.push(...(await db.selectFrom('bank').selectAll().where('cabinetId', 'in', ids).orderBy('number').execute()));
  return banks;
}

/** Replaces a cabinet's banks. A new one never takes the number, and so the slots, of one that goes in the same edit. */
export async function saveBanks(tx: Tx, cabinetId: number, wanted: readonly BankForm[]) {
  const before = await tx.deleteFrom('bank').where('cabinetId', '=', cabinetId).returning('number').execute();
  const taken = new Set([...before, ...wanted].map(({ number }) => number));
  let last = 0;
  function nextNumber() {
    do last += 1;
    while (taken.has(last));
    return last;
  }

  const banks = wanted.map(({ number, name, x, y }) => ({ cabinetId, number: number ?? nextNumber(), name, x, y }));
  if (banks.length > 0) await tx.insertInto('bank').values(banks).execute();
}
