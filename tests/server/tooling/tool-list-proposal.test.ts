import { expect, test } from 'vitest';
import { hour } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { parts } from '@shared/production/parts';
import { listProposals, measuredPerEdge } from '@shared/tooling/proposal';
import { toolLists } from '@shared/tooling/tool-lists';
import { gone } from '@server/stock/ledger/position';
import { isLong } from '../../support/long-run';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

test.runIf(isLong)(
  "a list is proposed from the operation's takes, also older ones and an earlier revision's, with its evidence",
  { timeout: 120_000 },
  async () => {
    const shop = await startShop();
    const { admin, given, clock } = shop;
    const make = productionOf(shop);
    const { id: storeroomId } = await given.storeroom();
    async function stocked(more = {}) {
      const { id } = await given.product({ kind: 'consumable', ...more });
      await given.received(storeroomId, id, 50);
      return id;
    }
    const cnmg = { productName: 'Insert', specification: 'CNMG120408' };
    const [insert, rival, stray, tap, mill] = [
      await stocked(cnmg),
      await stocked(cnmg),
      await stocked(),
      await stocked(),
      await stocked(),
    ];
    const take = (productId: number, quantity: number, job: object) =>
      admin.call(tools.issue, { storeroomId, productId, quantity, ...job });
    const part = await make.part(['Turn', 'Mill'], { revision: 'A' });

    for (const run of [1, 2, 3]) {
      const { id: orderId, plans } = await make.planned({ partId: part.id, quantity: 480 });
      const [turn, milling] = plans;
      for (const _ of [1, 2, 3, 4]) {
        await take(insert, 1, { stepId: turn.stepId });
        clock.advance(hour);
        await make.report(turn.id, 120);
      }
      await take(mill, 1, { stepId: milling.stepId });
      if (run === 1) await take(stray, 1, { stepId: turn.stepId });
      // As takes were booked before they named their operation.
      const older = { orderId, machineId: run === 3 ? null : turn.machineId, holderId: admin.id };
      await given.moved(await given.received(storeroomId, tap, 1), {
        action: 'take',
        to: { status: 'consumed', ...gone },
        ...older,
      });
    }
    const { plans } = await make.planned({ partId: part.id });
    for (const _ of [1, 2]) await take(rival, 1, { stepId: plans[0].stepId });

    const revised = await admin.call(parts.add, { ...part, revision: 'B' });
    const proposal = await admin.call(listProposals.ofOperation, { id: revised.operations[0].id });
    expect(proposal).toMatchObject({
      runs: 4,
      made: 1440,
      unplaced: 1,
      lines: [
        { productId: insert, runs: 3, taken: 12, made: 1440, edges: 4, stray: false, alternativeIds: [rival] },
        { productId: tap, runs: 2, taken: 2, made: 960, stray: false },
        { productId: rival, runs: 1, taken: 2, made: 0, life: null, alternativeIds: [insert] },
        { productId: stray, runs: 1, taken: 1, made: 480, life: null, stray: true },
      ],
    });
    expect(measuredPerEdge(proposal.lines[0].life, [{ mounted: 1, edges: 4 }])).toBe(30);
    expect((await admin.call(toolLists.get, { id: revised.id })).lines).toEqual([]);

    await listTools(shop, part.id, [{ productId: insert, edges: 4 }]);
    const lives = await admin.call(listProposals.lives, { id: part.id });
    expect(lives).toContainEqual(expect.objectContaining({ productId: insert, piecesPerTool: 120 }));
  },
);
