// Tomorrow's rush order gets a tapped hole, and the crib has too few of that tap. Everything else is in stock.
import { products } from '@shared/catalogue/products';
import { stores } from '@shared/stock/stores';
import { toolLists } from '@shared/tooling/tool-lists';
import { jobActor } from '@server/core/auth/actor';
import { found } from '@server/core/refusal';
import { reviewShortages } from '@server/tooling/need/alarm';
import { needOf } from '@server/tooling/need/need';
import { sumOf } from '@server/tooling/need/shelf';
import { demoParts } from './order-book';
import type { Stage } from '../stage';
import type { Story } from '../timeline';

export async function* lackATap(stage: Stage): Story {
  const { call, accounts, present, stock, storeId: storeroomId } = stage;
  yield present.now;
  const { form } = found(stock.find(({ product }) => product.form.specification === 'M3×0.5 6H')).product;
  const tap = await call(accounts.attendant, products.add, { ...form, specification: 'M2.5×0.45 6H', minStock: 0 });
  const { id } = await present.tx
    .selectFrom('part')
    .select('id')
    .where('drawingNumber', '=', demoParts.gripper.drawingNumber)
    .executeTakeFirstOrThrow();
  const { lines } = await call(accounts.planner, toolLists.get, { id });
  const added = { sequence: 1, productId: tap.id, piecesPerEdge: 40 };
  await call(accounts.planner, toolLists.save, { id, lines: [...lines, added] });

  const { claims, toGet } = await needOf(stage.workOf(accounts.storekeeper));
  const earlier = claims.filter(({ productId }) => productId === tap.id).slice(0, -1);
  const bought = new Map(toGet).set(
    tap.id,
    Math.max(
      sumOf(earlier, ({ needed }) => needed),
      1,
    ),
  );
  const delivery = [...bought].map(([productId, quantity]) => ({ productId, quantity }));
  await call(accounts.storekeeper, stores.receive, { storeroomId, lines: delivery });
  await reviewShortages(stage.workOf(jobActor('checkAlarms')));
}
