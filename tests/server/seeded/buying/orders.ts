// What each purchase order must show, from the pieces that came with it.
import { expect } from 'vitest';
import { purchaseOrders } from '@shared/purchasing/orders';
import { stillSummary } from '@shared/purchasing/still';
import { productStock } from '@shared/stock/product-stock';
import { isStock } from '@shared/stock/tool-flow';
import type { Client } from '../../../support/client';
import { sumOf, type Moved, type Piece } from './pieces';
import type { Books, BuyingStep } from './scene';

type Pieces = ReadonlyMap<number, Piece>;

const lineOf = ({ purchaseLines }: Books, orderId: number, productId: number) => {
  const line = purchaseLines.find((one) => one.purchaseOrderId === orderId && one.productId === productId);
  const { quantity = 0, received = 0, closedShort = 0 } = line ?? {};
  return { quantity, received, closedShort, open: quantity - received - closedShort };
};

const keptOf = (pieces: Pieces, orderId: number, productId: number) =>
  [...pieces.values()].filter(
    (piece) => piece.purchaseOrderId === orderId && piece.productId === productId && piece.standing !== 'sentBack',
  ).length;

export function followOrders() {
  /** By order and product: the line before and after its latest movement. */
  const latest = new Map<string, { movementId?: number; before: { quantity: number }; after: string }>();

  const closedByHand = new Set<number>();

  /** How a step may change one line. */
  function expectChange(step: BuyingStep, moved: Moved[], key: string, [was, is]: ReturnType<typeof lineOf>[]) {
    const { route, input } = step;
    const came = is.received - was.received;
    const expectOpen = (open: number) => expect(is.open, `open on order and product ${key}`).toBe(open);
    const voided = moved.find(({ reversesId }) => reversesId === latest.get(key)?.movementId);
    if (came === 0) {
      if (route === purchaseOrders.add || route === purchaseOrders.edit) return;
      if (!key.startsWith(`${step.purchaseOrderId} `)) return expect(is, `order and product ${key}`).toEqual(was);
      expect(is.quantity, `ordered on order and product ${key}`).toBe(was.quantity);
      if (route === purchaseOrders.closeShort || route === purchaseOrders.cancel) expectOpen(0);
      else expectOpen(route === purchaseOrders.reopen ? was.open + was.closedShort : was.open);
    } else if (step.delivery) {
      expectOpen(Math.max(was.open - came, 0));
      expect(is.quantity - was.quantity).toBe(Math.max(came - was.open - was.closedShort, 0));
    } else if ('awaitsReplacement' in input) {
      expectOpen(input.awaitsReplacement ? was.open - came : was.open);
    } else if (voided && latest.get(key)?.after === JSON.stringify(was)) {
      // A void does not open an order that its buyer has closed.
      const restored = latest.get(key)?.before;
      expect(is, `a void of the latest booking restores order and product ${key}`).toMatchObject(
        closedByHand.has(Number.parseInt(key)) ? { quantity: restored?.quantity } : { ...restored },
      );
    }
  }

  async function expectOrders(client: Client, step: BuyingStep, moved: Moved[], books: [Books, Books], pieces: Pieces) {
    const [before, after] = books;
    if (step.route === purchaseOrders.closeShort) closedByHand.add(step.purchaseOrderId ?? 0);
    if (step.route === purchaseOrders.reopen) closedByHand.delete(step.purchaseOrderId ?? 0);
    for (const { id, version } of after.purchases) {
      for (const { id: productId } of after.products) {
        const [key, was, is] = [`${id} ${productId}`, lineOf(before, id, productId), lineOf(after, id, productId)];
        if (is.received !== keptOf(pieces, id, productId))
          expect(is.received, `received on order and product ${key}`).toBe(keptOf(pieces, id, productId));
        const isSame = JSON.stringify(was) === JSON.stringify(is);
        if (isSame && id !== step.purchaseOrderId) continue;
        expectChange(step, moved, key, [was, is]);
        const own = moved.filter((one) => one.productId === productId && one.reversesId === null);
        const movementId = own.every((one) => one.id === own[0]?.id) ? own[0]?.id : undefined;
        latest.set(key, { movementId, before: was, after: JSON.stringify(is) });
      }
      // Closing an order by hand changes what a void means for each of its lines.
      if (id === step.purchaseOrderId)
        for (const { id: productId } of after.products) latest.delete(`${id} ${productId}`);
      if (before.purchases.some((one) => one.id === id && one.version === version)) continue;

      const order = await client.call(purchaseOrders.get, { id });
      for (const { quantity, received, open, closedShort } of [order, ...order.lines]) {
        expect(quantity, 'ordered = received + open + closed short').toBe(received + open + closedShort);
        expect(Math.min(received, open, closedShort)).toBeGreaterThanOrEqual(0);
      }
      for (const line of order.lines) expect(line).toMatchObject(lineOf(after, id, line.productId));
      const whileOpen = order.received > 0 ? ['partlyReceived'] : ['draft', 'awaitingApproval', 'placed'];
      const atTheEnd = order.closedShort > 0 ? ['closedShort', 'cancelled'] : ['received'];
      expect(order.open > 0 ? whileOpen : atTheEnd, `the status of order ${id}`).toContain(order.status);
    }
  }

  return expectOrders;
}

export async function expectStock(client: Client, books: Books, pieces: Pieces) {
  const awaited = books.purchases.filter(({ status }) => status === 'placed' || status === 'partlyReceived');
  const own = books.tools.filter(({ id, status }) => isStock(status) && pieces.get(id)?.standing !== 'theirs');
  for (const { productId, onOrder, value } of (await client.call(productStock.list, {})).rows)
    expect({ onOrder, fen: Math.round(value * 100) }, `the stock of product ${productId}`).toEqual({
      onOrder: sumOf(awaited, ({ id }) => lineOf(books, id, productId).open),
      fen: sumOf(own, (tool) => (tool.productId === productId ? tool.cost : 0)),
    });
  expect((await client.call(stillSummary, {})).value).toBe(sumOf(own, ({ cost }) => cost) / 100);
}
