// Whether the factory's amounts include tax. Saying so changes no stored value: it tells what they all mean.
import { taxBasis, type TaxSide } from '@shared/catalogue/tax';
import { requirePermission } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { taxBasisOf } from './terms';

declare module '@server/core/module' {
  interface Hooks {
    /** Why the answer cannot be changed any more: something that went out would then mean other amounts. */
    taxBasisHeldBy: (db: Db) => Promise<Refusal | undefined>;
  }
}

export const sideOf = ({ withTax }: { withTax: boolean }): TaxSide => (withTax ? 'gross' : 'net');

async function obstacleOf(reading: Reading, saidAt: number) {
  const { db } = reading;
  const closed = db.selectFrom('month').select('name').where('closedAt', '>', saidAt).orderBy('name');
  const month = await closed.executeTakeFirst();
  if (month) return new Refusal('tax.error.monthClosed', { month: month.name }, { field: 'side' });
  for (const hook of hooksOf(reading, 'taxBasisHeldBy')) {
    const obstacle = await hook(db);
    if (obstacle) return obstacle;
  }
  return undefined;
}

/** A wrong answer can be put right until something rests on it. The usual rate can always change. */
export async function sayTaxBasis(work: Work, { side, usualRate }: { side: TaxSide; usualRate: number }) {
  const { tx, actor, now } = work;
  requirePermission(actor, taxBasis.say.permission);
  const before = await taxBasisOf(tx);
  const answer = { withTax: Number(side === 'gross'), usualRate, actorName: actor.name, saidAt: now };
  work.changed('supplier');
  // The fixed id keeps two first answers from both being stored.
  if (!before)
    return void (await tx
      .insertInto('taxBasis')
      .values({ id: 1, ...answer })
      .execute());
  const isSame = sideOf(before) === side;
  const obstacle = !isSame && (await obstacleOf(work, before.saidAt));
  if (obstacle) throw obstacle;
  await saveEdit(tx, 'taxBasis', { id: before.id }, isSame ? { usualRate } : answer);
}

export const taxBasisEndpoints = [
  read(taxBasis.get, async (reading) => {
    const said = await taxBasisOf(reading.db);
    const obstacle = said && (await obstacleOf(reading, said.saidAt));
    return {
      side: said ? sideOf(said) : null,
      usualRate: said?.usualRate ?? 0,
      fixedBecause: obstacle ? reading.t(obstacle.key, obstacle.params) : '',
    };
  }),
  write(taxBasis.say, sayTaxBasis),
];
