import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { toolActions, toolStatuses, type ToolAction, type ToolStatus } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { createTools, moveTools } from '@server/stock/ledger/move';
import { inStoreroom, type Tool } from '@server/stock/ledger/position';
import { startShop } from '../../support/shop';

// The business rules, written out by action and apart from the table under test. Each row is: from, action, to.
const rules = [
  ['none', 'receive', 'unused'],
  ['none', 'opening', 'unused inUse grinding'],
  ['unused repaired', 'plan', 'prefill'],
  ['prefill', 'dropPlan', 'unused'],
  ['prefill', 'dropPlan', 'repaired'],
  ['prefill unused repaired none', 'load', 'unused'],
  ['unused repaired', 'transfer', 'unused'],
  ['prefill unused', 'reportWrong', 'replenishmentMistake'],
  ['replenishmentMistake takenIncorrectly changeLine backFromLoan', 'putBack', 'unused'],
  ['unused replenishmentMistake', 'sendBack', 'sentBack'],
  ['unused', 'take', 'inUse consumed'],
  ['repaired', 'take', 'inUse'],
  ['inUse', 'handOver', 'inUse'],
  ['inUse', 'park', 'personalStorage publicStorage'],
  ['personalStorage publicStorage', 'takeAgain', 'inUse'],
  ['inUse consumed', 'return', 'unconfirmed'],
  // A lent tool goes straight back on the shelf.
  ['inUse', 'return', 'unused'],
  ['personalStorage publicStorage', 'recall', 'unconfirmed'],
  ['lost', 'found', 'unconfirmed'],
  ['unconfirmed', 'auditPass', 'grinding scrap changeLine takenIncorrectly backFromLoan'],
  ['unconfirmed', 'auditFail', 'unconfirmed'],
  ...['unconfirmed', 'grinding', 'scrap', 'changeLine', 'takenIncorrectly', 'backFromLoan'].map((same) => [
    same,
    'collect',
    same,
  ]),
  ['grinding', 'sendOut', 'grinding'],
  ['grinding', 'receiveBack', 'repaired'],
  ['grinding', 'giveUp', 'scrap'],
  // A terminated work order's deposits become public storage.
  ['personalStorage', 'release', 'publicStorage'],
  ['none', 'surplus', 'unused'],
  ['unused prefill repaired replenishmentMistake', 'takeBack', 'voided'],
  ['unused prefill repaired replenishmentMistake inUse personalStorage publicStorage', 'lose', 'lost'],
  ['unconfirmed takenIncorrectly changeLine backFromLoan grinding', 'lose', 'lost'],
];
const allowed = rules.flatMap(([from, action, to]) =>
  from.split(' ').flatMap((source) => to.split(' ').map((target) => `${source} ${action} ${target}`)),
);

const rowsOf = async ({ tx }: Work) => ({
  tools: await tx.selectFrom('tool').selectAll().orderBy('id').execute(),
  movements: await tx.selectFrom('movement').selectAll().orderBy('id').execute(),
});

test('a tool makes every move that the rules list, and any other is refused with nothing moved', async () => {
  const { given, act, companyId } = await startShop();
  const [product, here, there] = [await given.product(), await given.storeroom(), await given.storeroom()];
  await given.received(here.id, product.id, 1);
  const delivery = {
    productId: product.id,
    quantity: 1,
    amount: 1,
    supplierId: null,
    batch: '',
    condition: 'new',
  } as const;
  const made: string[] = [];

  /** Whether the move was made. */
  async function attempt(work: Work, tool: Tool | undefined, action: ToolAction, status: ToolStatus) {
    const move = { action, to: { status, ...inStoreroom(there.id) }, orgId: companyId };
    try {
      await (tool ? moveTools(work, [tool], move) : createTools(work, delivery, move));
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.key === 'tool.error.wrongStatus') return false;
      throw error;
    }
  }

  for (const from of ['none', ...toolStatuses.values] as const) {
    await act(async (work) => {
      const { tx } = work;
      const tool =
        from === 'none'
          ? undefined
          : await tx.updateTable('tool').set({ status: from }).returningAll().executeTakeFirstOrThrow();
      const before = await rowsOf(work);
      await sql`savepoint untouched`.execute(tx);
      const rollBack = () => sql`rollback to savepoint untouched`.execute(tx);

      for (const action of toolActions.values) {
        for (const to of toolStatuses.values) {
          const cell = `${from} ${action} ${to}`;
          // The refusals so far have not been rolled back, so whatever they wrote would show.
          if (allowed.includes(cell)) expect(await rowsOf(work), cell).toEqual(before);
          if (await attempt(work, tool, action, to)) {
            made.push(cell);
            const { tools, movements } = await rowsOf(work);
            expect(tools.at(-1), cell).toMatchObject({ status: to, placeId: there.id });
            expect(movements.slice(1), cell).toMatchObject([
              { action, fromStatus: tool?.status ?? null, toStatus: to },
            ]);
            await rollBack();
          } else if (!tool) {
            // A new tool's row is written before its first move is checked, and goes with the transaction.
            expect((await rowsOf(work)).movements, cell).toEqual(before.movements);
            await rollBack();
          }
        }
      }
      expect(await rowsOf(work), from).toEqual(before);
    });
  }

  expect(made.toSorted()).toEqual(allowed.toSorted());
});
