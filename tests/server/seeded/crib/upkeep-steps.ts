// Corrections, late entries, and changes to the crib itself.
import { movements } from '@shared/crib/movements';
import { products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { day } from '@shared/core/time';
import { wallTime } from './calendar';
import { endLoan, giveBack, park, returnOverCounter, take } from './loan-steps';
import { receiveBack, sendOut } from './return-steps';
import { rowOf, spokenFor, type Slot } from './state';
import { call, type Generator, type Generators, type Scene } from './step';
import { loadFromStoreroom, loadFromSupplier, opening, receive, sendBack, transfer } from './stock-steps';

const voidLatest: Generator = ({ random, latest, keeper }) => {
  const movement = random.pick(latest.slice(0, 3).filter(({ action }) => action !== 'void'));
  return movement && call(keeper, movements.void, { id: movement.id, note: 'Mistyped' }, { pieces: movement.quantity });
};

/** However long ago that was, and whatever has become of its slot, plan or order. */
const voidAToolsLast: Generator = ({ random, tools, keeper }) => {
  const status = random.pick([...new Set(tools.map((tool) => tool.status))]);
  const id = random.pick(tools.filter((tool) => tool.status === status))?.lastMovementId;
  return id ? call(keeper, movements.void, { id, note: 'Never happened' }) : undefined;
};

/** The same step, entered by the keeper some time after it happened. */
export const onPaper =
  (
    generate: Generator,
    timeOf = ({ random, now }: Scene, since: number) => now - 1000 * random.between(0, (now - since) / 1000),
  ): Generator =>
  (scene) =>
    [generate(scene) ?? []].flat().map((step) => {
      const occurredAt = timeOf(scene, step.since ?? scene.now - 35 * day);
      const input = { ...step.input, occurredAt: wallTime(occurredAt) };
      return { ...step, by: scene.keeper, input, occurredAt, cell: undefined, outcome: undefined };
    });

const changePrice: Generator = ({ random, catalogue, products: rows, keeper, price }) => {
  const product = random.pick(catalogue.filter(({ id }) => rows.some((row) => row.id === id)));
  if (!product) return;
  const fen = price();
  const input = { ...product, version: rowOf(rows, product.id).version, price: fen / 100 };
  return call(keeper, products.edit, input, { listPrices: { [product.id]: fen }, outcome: 'done' });
};

export const bindingOf = ({ id, purpose, productId, maxQty, occupantId }: Slot) => ({
  slotIds: [id],
  purpose,
  productId,
  maxQty,
  threshold: 0,
  occupantId,
});

/** A product that has no slot gets the next one that is free. */
const rebind: Generator = (scene) => {
  const { random } = scene;
  const isEmpty = (slot: Slot) => spokenFor(slot) === 0;
  const slot = random.pick(
    scene.slots.filter((one) => isEmpty(one) && (one.productId || one.id === scene.spareSlotId)),
  );
  if (!slot) return;
  const homeless = scene.products.find(({ id }) => !scene.slots.some(({ productId }) => productId === id));
  const other = random.pick(['holding', 'handover', 'newTool', 'oldTool', 'scrap'] as const);
  const purpose = slot.id === scene.spareSlotId && !homeless && random.chance(0.5) ? other : 'stock';
  const productId = (homeless ?? random.pick(scene.products))?.id;
  const input = { ...bindingOf(slot), purpose, productId, maxQty: random.between(4, 8) } as const;
  return call(scene.keeper, slots.bind, input, { outcome: 'done' });
};

const resize: Generator = ({ random, slots: all, keeper }) => {
  const slot = random.pick(all.filter(({ side, maxQty }) => side === 'take' && maxQty > 0));
  if (!slot) return;
  const maxQty = random.between(3, 9);
  const outcome = maxQty < Math.min(spokenFor(slot), slot.maxQty) ? 'refused' : 'done';
  return call(keeper, slots.bind, { ...bindingOf(slot), maxQty, threshold: random.between(0, 2) }, { outcome });
};

const switchSlot =
  (enabled: boolean): Generator =>
  ({ random, slots: all, keeper }) => {
    const slot = random.pick(all.filter((one) => !!one.enabled !== enabled));
    return slot && call(keeper, slots.changeStatus, { slotIds: [slot.id], enabled }, { outcome: 'done' });
  };

const slips = {
  receipt: receive,
  'opening balance': opening('unused'),
  "supplier's load": loadFromSupplier,
  load: loadFromStoreroom,
  transfer,
  'sending back': sendBack,
  take: take('slot', 'unmarked'),
  'take from a storeroom': take('storeroom', 'consumable'),
  loan: take('storeroom', 'lent'),
  'end of a loan': endLoan('storeroom'),
  parking: park('personal'),
  return: giveBack('wrongTake'),
  'return over the counter': returnOverCounter('wrongTake'),
  'dispatch to the grinder': sendOut,
  'receipt from the grinder': receiveBack,
};

export const upkeepSteps: Generators = {
  'void a recent movement': [3, voidLatest],
  "void a tool's last movement": [3, voidAToolsLast],
  ...Object.fromEntries(
    Object.entries(slips).map(([name, generate]) => [`paper slip, ${name}`, [0.3, onPaper(generate)]]),
  ),
  'change a price': [1, changePrice],
  'rebind a slot': [1, rebind],
  'resize a slot': [0.7, resize],
  'disable a slot': [0.4, switchSlot(false)],
  'enable a slot': [3, switchSlot(true)],
};
