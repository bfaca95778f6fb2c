import { expect } from 'vitest';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { startReturnsShop } from './returns';

/** A slot with ten tools at 12.50. An attendant declares and counts, and the administrator decides. */
export async function startApprovalsShop(stock = {}) {
  const shop = await startReturnsShop(stock);
  const { admin, given, worker, productId, slotId, cabinet } = shop;
  const attendant = await given.user({ role: 'attendant' });
  const queue = async (filters = {}) => (await admin.call(approvals.list, filters)).rows;
  const slotPile = (quantity: number) =>
    ({ productId, status: 'unused', place: 'slot', placeId: slotId, quantity, note: 'Gone' }) as const;

  /** Starts a count of the cabinet, or of another place. `enter` is for its first line. */
  async function startCount(place: { cabinetId?: number; storeroomId?: number } = { cabinetId: cabinet.id }) {
    const { id, code } = await attendant.call(counts.start, place);
    const sheet = () => attendant.call(counts.sheet, { id });
    const lineId = (await sheet())[0]?.id;
    return {
      id,
      code,
      lineId,
      sheet,
      read: () => attendant.call(counts.get, { id }),
      enter: (counted: number | 'matches' | null, line = lineId) => attendant.call(counts.enter, { id: line, counted }),
      submit: () => attendant.call(counts.submit, { id }),
    };
  }

  return {
    ...shop,
    attendant,
    queue,
    slotPile,
    startCount,
    openKeys: async (filters = {}) => (await queue({ open: true, ...filters })).map(({ key }) => key),
    events: async (key: string) => (await admin.call(approvals.details, { key })).history.map(({ event }) => event),
    take: (quantity: number) => worker.call(tools.take, { slotId, quantity }),
    loseFromSlot: async (quantity: number) =>
      `request-${(await attendant.call(losses.declare, slotPile(quantity))).id}`,
    onHand: async () => (await shop.read()).onHand,
    ledger: async (filters = {}) => (await admin.call(movements.list, filters)).rows,
    refusal: async (route, input, client = admin) => (await client.attempt(route, input)).error,
    expectClean: async () => expect((await admin.call(stockCheck, {})).differences).toEqual([]),

    /** Sends one call twice at once, and gives the outcomes in order. */
    async twice(route, input, client = admin) {
      const answers = await Promise.all([client.attempt(route, input), client.attempt(route, input)]);
      return answers.map(({ error }) => String(error ?? 'accepted')).sort();
    },
  };
}
