import { expect, test } from 'vitest';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

test('a list is replaced whole, and a line without a T number keeps its own or gets the next', async () => {
  const shop = await startShop();
  const { id } = await productionOf(shop).part(['Turn', 'Mill']);
  const [insert, drill] = [(await shop.given.product()).id, (await shop.given.product()).id];
  const first = await listTools(shop, id, [
    { productId: insert, tNumber: 'T0303', mounted: 2, edges: 4, piecesPerEdge: 30.5 },
    { productId: drill, sequence: 2 },
  ]);
  expect(first).toMatchObject([
    { sequence: 1, tNumber: 3, productId: insert, mounted: 2, edges: 4, piecesPerEdge: 30.5 },
    { sequence: 2, tNumber: 1, productId: drill, mounted: 1, edges: 1, piecesPerEdge: null },
  ]);
  expect(await listTools(shop, id, [{ productId: drill }, { productId: insert }])).toMatchObject([
    { id: first[0].id, tNumber: 3, productId: insert },
    { tNumber: 4, productId: drill },
  ]);
});
