// The edits to a product that would leave some of its tools with no way on.
import { parkedStatuses, stockStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

type Product = Row<'product'>;

/** Taken, and neither stock again nor written off. */
const circulating: readonly ToolStatus[] = [
  'inUse',
  ...parkedStatuses,
  'unconfirmed',
  'takenIncorrectly',
  'changeLine',
  'backFromLoan',
  'grinding',
];

/** These go on only by a load, which a disabled product is refused. */
const awaitingLoad: readonly ToolStatus[] = ['grinding', 'repaired'];

async function countTools(db: Db, productId: number, statuses: readonly ToolStatus[]) {
  const { quantity } = await db
    .selectFrom('tool')
    .select(({ fn }) => fn.countAll<number>().as('quantity'))
    .where('status', 'in', statuses)
    .where('productId', '=', productId)
    .executeTakeFirstOrThrow();
  return quantity;
}

async function countPlanned(db: Db, productId: number) {
  const slots = db.selectFrom('slot').select('planned').where('productId', '=', productId).where('planned', '>', 0);
  return (await slots.execute()).reduce((total, { planned }) => total + planned, 0);
}

export async function requireNothingStranded(
  db: Db,
  before: Product,
  after: Pick<Product, 'kind' | 'marked' | 'enabled'> & { calibrationMonths?: number },
) {
  const { id } = before;
  if (after.kind !== before.kind) {
    const quantity = await countTools(db, id, circulating);
    if (quantity > 0) throw new Refusal('product.error.kindWhileOut', { quantity }, { field: 'kind' });
  }
  if (after.marked && !before.marked) {
    // Gauges on the shelf can be labelled now. Cutters that lie in a slot by the dozen cannot.
    const quantity = await countTools(
      db,
      id,
      after.calibrationMonths ? circulating : [...stockStatuses, ...circulating],
    );
    if (quantity > 0) throw new Refusal('product.error.unmarkedPieces', { quantity }, { field: 'marked' });
  }
  if (!after.enabled && before.enabled) {
    const quantity = (await countTools(db, id, awaitingLoad)) + (await countPlanned(db, id));
    if (quantity > 0) throw new Refusal('product.error.awaitsLoad', { quantity }, { field: 'enabled' });
  }
}
