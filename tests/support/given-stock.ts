// Apart from given.ts, since the browser tests use that and cannot load the ledger's code.
import { amountOf } from '@shared/core/unit-prices';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { createTools, moveTools } from '@server/stock/ledger/move';
import { inStoreroom, type Move } from '@server/stock/ledger/position';

type Act = <T>(action: (work: Work) => Promise<T>) => Promise<T>;

/** Puts stock where a test needs it, through the ledger, without the steps that lead there. */
export function givenStock(act: Act, companyId: number) {
  let count = 0;
  const insert = (table: 'storeroom' | 'machine', values) =>
    act(({ tx }) =>
      tx
        .insertInto(table)
        .values({ orgId: companyId, ...values })
        .returningAll()
        .executeTakeFirstOrThrow(),
    );

  return {
    storeroom: (overrides = {}) => insert('storeroom', { name: `Storeroom ${(count += 1)}`, ...overrides }),
    machine: (overrides = {}) =>
      insert('machine', { name: `Machine ${(count += 1)}`, code: `M${count}`, ...overrides }),

    /** The codes of new tools in a storeroom. `cost` is in fen. */
    received: (storeroomId: number, productId: number, quantity: number, cost?: number) =>
      act(async (work) => {
        const [product, { orgId }] = [
          await lockRow(work.tx, 'product', productId),
          await lockRow(work.tx, 'storeroom', storeroomId),
        ];
        const delivery = {
          productId,
          quantity,
          amount: cost === undefined ? amountOf(quantity, product.price) : cost * quantity,
          supplierId: null,
          batch: '',
          condition: 'new',
        } as const;
        const to = { status: 'unused', ...inStoreroom(storeroomId) } as const;
        return (await createTools(work, delivery, { action: 'receive', to, orgId })).map(({ code }) => code);
      }),

    moved: (codes: string[], move: Move) =>
      act(async (work) =>
        moveTools(work, await work.tx.selectFrom('tool').selectAll().where('code', 'in', codes).execute(), move),
      ),
  };
}
