import { purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders } from '@shared/purchasing/orders';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { exactly, searchLimit, spellingsOf, type Finder } from '@server/system/find/finder';

const orders = ({ db }: Reading) =>
  db
    .selectFrom('purchaseOrder')
    .innerJoin('supplier', 'supplier.id', 'purchaseOrder.supplierId')
    .select(['purchaseOrder.id', 'code', 'status', 'supplier.name']);

type Selected = Awaited<ReturnType<ReturnType<typeof orders>['executeTakeFirstOrThrow']>> & { exact?: number };

const described = ({ t }: Reading, rows: Selected[]) =>
  rows.map(({ id, code, status, name, exact }) => ({
    id,
    code,
    exact,
    title: code,
    facts: [name, t(purchaseOrderStatuses.label(status))],
  }));

export const orderFinder: Finder = {
  kind: 'purchaseOrder',
  shownBy: purchaseOrders.list,
  async search(reading, text) {
    const matching = orders(reading)
      .select(({ ref }) => exactly(text, ref('code')))
      .where(({ ref }) => matchesWords([ref('code')], text))
      .orderBy('exact', 'desc')
      .orderBy('purchaseOrder.id', 'desc')
      .limit(searchLimit);
    return described(reading, await matching.execute());
  },
  scan: async (reading, scan) =>
    described(
      reading,
      await orders(reading).where('code', 'in', spellingsOf(scan)).orderBy('purchaseOrder.id').execute(),
    ),
};
