// The crib's small world, with suppliers to buy from.
import { suppliers } from '@shared/catalogue/suppliers';
import { taxBasis } from '@shared/catalogue/tax';
import type { StatementLine } from '@shared/purchasing/statements';
import type { Db } from '@server/core/db/schema';
import { readState } from '../crib/state';
import type { Scene, Step } from '../crib/step';
import { startWorld } from '../crib/world';
import type { Random } from '../random';

export async function startMarket(random: Random) {
  const world = await startWorld();
  const { admin, given } = world.shop;
  const side = random.pick(['net', 'gross'] as const);
  await admin.call(taxBasis.say, { side, usualRate: 13 });
  await admin.call(suppliers.add, { name: 'Stockist', consigned: true });
  await admin.call(suppliers.add, { name: 'Small trader', taxRate: 3 });
  // The crib's steps send tools to this grinder.
  const grinder = await admin.call(suppliers.add, { name: 'Sharp & Co', taxRate: 6 });
  const buyer = await given.user({ role: 'storekeeper', userName: 'buyer' });
  return { ...world, side, buyer, grinderId: grinder.id };
}

export type Market = Awaited<ReturnType<typeof startMarket>>;

export async function readBooks(db: Db) {
  return {
    ...(await readState(db)),
    suppliers: await db.selectFrom('supplier').selectAll().orderBy('id').execute(),
    purchases: await db.selectFrom('purchaseOrder').selectAll().orderBy('id').execute(),
    purchaseLines: await db.selectFrom('purchaseOrderLine').selectAll().orderBy('id').execute(),
    owed: await db.selectFrom('consignmentEntry').selectAll().orderBy('id').execute(),
    decisions: await db.selectFrom('statementDecision').selectAll().orderBy('id').execute(),
    closed: await db.selectFrom('month').select('name').where('closedAt', 'is not', null).orderBy('name').execute(),
  };
}

export type Books = Awaited<ReturnType<typeof readBooks>>;

/** `statements` are by month, as they were last read. */
export type BuyingScene = Scene & Market & Books & { statements: ReadonlyMap<string, StatementLine[]> };

export interface BuyingStep extends Step {
  /** What the supplier's paper says of the pieces that it brings. `amounts` are in fen, by product. */
  delivery?: { supplierId: number; consigned: boolean; purchaseOrderId?: number; amounts: Record<number, number> };
  /** The order that it acts on. */
  purchaseOrderId?: number;
  /** The cause that it must be refused with. */
  refusal?: RegExp;
}

export type BuyingGenerator = (scene: BuyingScene) => BuyingStep | BuyingStep[] | undefined;
export type BuyingGenerators = Record<string, readonly [weight: number, generate: BuyingGenerator]>;
