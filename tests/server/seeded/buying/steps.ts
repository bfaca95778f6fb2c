// What buyers, storekeepers and bookkeepers do. What happens to tools in between is the crib's own steps.
import { suppliers } from '@shared/catalogue/suppliers';
import { day } from '@shared/core/time';
import { losses } from '@shared/crib/losses';
import { months } from '@shared/plant/months';
import type { PurchaseOrderStatus } from '@shared/purchasing/order-flow';
import { purchaseOrders } from '@shared/purchasing/orders';
import { supplierStatements, type LineStatus } from '@shared/purchasing/statements';
import { loading } from '@shared/stock/loading';
import { stores } from '@shared/stock/stores';
import { approvalSteps } from '../crib/approval-steps';
import { monthOf } from '../crib/calendar';
import { loanSteps } from '../crib/loan-steps';
import { returnSteps } from '../crib/return-steps';
import { roomToLoad, rowOf } from '../crib/state';
import { call, moving, type Generator, type Generators } from '../crib/step';
import { stockSteps } from '../crib/stock-steps';
import { onPaper, upkeepSteps } from '../crib/upkeep-steps';
import type { BuyingGenerator, BuyingGenerators, BuyingScene } from './scene';

const awaited: PurchaseOrderStatus[] = ['placed', 'partlyReceived'];
const [done, refused] = [{ outcome: 'done' }, { outcome: 'refused' }] as const;

/** In hundredths of a fen, so that amounts need rounding. */
const unitPrice = ({ random }: BuyingScene) => random.between(1, 25_000_000);
const amountAt = (quantity: number, price: number) => Math.round((quantity * price) / 100);

const anOrder = (scene: BuyingScene, statuses: PurchaseOrderStatus[]) =>
  scene.random.pick(scene.purchases.filter(({ status }) => statuses.includes(status)));
const linesOf = (scene: BuyingScene, id: number) => scene.purchaseLines.filter((line) => line.purchaseOrderId === id);
const openOf = (line: BuyingScene['purchaseLines'][number]) => line.quantity - line.received - line.closedShort;
const aDealer = (scene: BuyingScene) =>
  rowOf(scene.suppliers, scene.random.pick(scene.suppliers.filter(({ id }) => id !== scene.grinderId))?.id ?? null);

const order: BuyingGenerator = (scene) => {
  const { random } = scene;
  if (scene.purchases.filter(({ status }) => awaited.includes(status)).length > 5) return;
  const lines = random
    .some(scene.products, 2)
    .map(({ id }) => ({ productId: id, quantity: random.between(2, 9), price: unitPrice(scene) / 10_000 }));
  const form = { supplierId: aDealer(scene).id, lines, draft: random.chance(0.2) };
  return call(random.pick([scene.buyer, scene.keeper]), purchaseOrders.add, form, done);
};

const onOrder =
  (
    action: 'place' | 'approve' | 'reject' | 'closeShort' | 'reopen' | 'cancel',
    ...statuses: PurchaseOrderStatus[]
  ): BuyingGenerator =>
  (scene) => {
    const chosen = anOrder(scene, statuses);
    if (!chosen) return;
    const by = action === 'approve' || action === 'reject' ? scene.auditor : scene.buyer;
    const input = { id: chosen.id, version: chosen.version, reason: 'As agreed' };
    return { by, route: purchaseOrders[action], input, purchaseOrderId: chosen.id, ...done };
  };

const editOrder: BuyingGenerator = (scene) => {
  const chosen = anOrder(scene, ['draft', ...awaited]);
  if (!chosen) return;
  const { id, version, supplierId } = chosen;
  const lines = linesOf(scene, id).map(({ productId, quantity }) => ({
    productId,
    quantity: Math.max(quantity + scene.random.between(-2, 2), 1),
  }));
  return { ...call(scene.keeper, purchaseOrders.edit, { id, version, supplierId, lines }), purchaseOrderId: id };
};

type Difference = 'acceptMore' | 'acceptPrice' | 'acceptUnordered';

const receiveOrdered =
  (difference?: Difference, accepted = true): BuyingGenerator =>
  (scene) => {
    const { random } = scene;
    const chosen = anOrder(scene, awaited);
    const ordered = linesOf(scene, chosen?.id ?? 0);
    const line = random.pick(ordered.filter((one) => openOf(one) > 0));
    const other = random.pick(scene.products.filter(({ id }) => ordered.every(({ productId }) => productId !== id)));
    const productId = difference === 'acceptUnordered' ? other?.id : line?.productId;
    if (!chosen || !line || !productId) return;
    const quantity =
      difference === 'acceptMore' ? openOf(line) + random.between(1, 3) : random.between(1, openOf(line));
    const price = difference === 'acceptPrice' || difference === 'acceptUnordered' ? line.price + 150 : undefined;
    const said = random.maybe(random.chance(0.5));
    const input = {
      storeroomId: scene.storeroom(),
      purchaseOrderId: chosen.id,
      consigned: said,
      lines: [{ productId, quantity, price: price && price / 10_000 }],
      ...(difference && accepted && { [difference]: true }),
    };
    const delivery = {
      supplierId: chosen.supplierId,
      consigned: said ?? !!rowOf(scene.suppliers, chosen.supplierId).consigned,
      purchaseOrderId: chosen.id,
      amounts: { [productId]: amountAt(quantity, price ?? line.price) },
    };
    const verdict = accepted ? done : { ...refused, refusal: new RegExp(`${difference}$`) };
    return { ...call(scene.keeper, stores.receive, input), delivery, since: chosen.placedAt ?? undefined, ...verdict };
  };

const receiveOnClosed: BuyingGenerator = (scene) => {
  const chosen = anOrder(scene, ['draft', 'awaitingApproval', 'closedShort', 'cancelled']);
  const [line] = linesOf(scene, chosen?.id ?? 0);
  if (!chosen || !line) return;
  const lines = [{ productId: line.productId, quantity: 1 }];
  const input = { storeroomId: scene.storeroom(), purchaseOrderId: chosen.id, lines, acceptMore: true };
  return { ...call(scene.keeper, stores.receive, input, refused), refusal: /^receipt\.error\./ };
};

const deliver =
  (to: 'storeroom' | 'slot', consigned: boolean): BuyingGenerator =>
  (scene) => {
    const { random, keeper } = scene;
    const slot = random.pick(scene.stockSlots.filter((one) => to === 'storeroom' || roomToLoad(one) > 0));
    if (!slot?.productId) return;
    const quantity = random.between(1, to === 'slot' ? Math.min(roomToLoad(slot), 4) : 4);
    const [supplier, fen] = [aDealer(scene), scene.price()];
    const said = consigned === !!supplier.consigned ? random.maybe(consigned) : consigned;
    const [paper, line] = [
      { supplierName: supplier.name, consigned: said },
      { quantity, amount: fen / 100 },
    ];
    const lines = [{ ...line, productId: slot.productId }];
    const step =
      to === 'slot'
        ? call(keeper, loading.load, { ...paper, ...line, slotId: slot.id }, done)
        : call(keeper, stores.receive, { ...paper, lines, storeroomId: scene.storeroom() }, done);
    return { ...step, delivery: { supplierId: supplier.id, consigned, amounts: { [slot.productId]: fen } } };
  };

const sendBack =
  (awaitsReplacement: boolean): BuyingGenerator =>
  (scene) => {
    const tools = scene.someTools(['unused']);
    if (!tools) return;
    const input = { piles: [scene.pileOf(tools)], reason: 'Burrs', awaitsReplacement };
    return call(scene.keeper, stores.sendBack, input, moving(tools, 'sendBack', 'sentBack'));
  };

const isClosed = (scene: BuyingScene, month: string) => scene.closed.some(({ name }) => name === month);

const decide =
  (status: LineStatus, when: 'open' | 'closed' | 'settling' = 'open'): BuyingGenerator =>
  (scene) => {
    const suitable = [...scene.statements].filter(([month]) => isClosed(scene, month) === (when !== 'open'));
    const chosen = scene.random.pick(suitable.flatMap(([month, lines]) => lines.map((line) => ({ month, line }))));
    if (!chosen) return;
    const { supplierId, key } = chosen.line;
    const input = { month: chosen.month, supplierId, keys: [key], status, theirGross: 1.5, note: 'Their paper' };
    const step = call(scene.keeper, supplierStatements[when === 'settling' ? 'settle' : 'decide'], input);
    return when === 'closed' ? { ...step, ...refused, refusal: /frozen$/ } : step;
  };

const closeMonth: BuyingGenerator = (scene) => {
  const last = scene.closed.at(-1)?.name;
  const open = [...scene.statements.keys()].filter((name) => name > (last ?? ''));
  // The books begin with the first month, or with the one before if a slip bears that.
  const month = last ? open[0] : scene.random.pick(open.slice(0, 2));
  return month && month < monthOf(scene.now) ? call(scene.keeper, months.close, { month }) : undefined;
};

const reopenMonth: BuyingGenerator = ({ closed, keeper }) => {
  const month = closed.at(-1)?.name;
  return month ? call(keeper, months.reopen, { month, reason: 'A late invoice' }, done) : undefined;
};

/** Neither may reach a frozen statement. */
const changeSupplier: BuyingGenerator = (scene) => {
  const { id, version, name, consigned } = aDealer(scene);
  const form = { id, version, name, taxRate: scene.random.pick([0, 3, 9, 13]), consigned: !consigned };
  return call(scene.keeper, suppliers.edit, form, done);
};

/** Among all that is lost, chance alone seldom finds a supplier's piece that nobody has used. */
const findConsigned: BuyingGenerator = (scene) => {
  const lossIds = new Set(scene.owed.filter(({ kind }) => kind === 'lost').map(({ movementId }) => movementId));
  const tool = scene.random.pick(
    scene.tools.filter(({ status, lastMovementId }) => status === 'lost' && lossIds.has(lastMovementId ?? 0)),
  );
  return (
    tool && call(scene.keeper, losses.found, { code: tool.code, storeroomId: scene.storeroom(), reason: 'wrongTake' })
  );
};

// `onPaper` hands its scene on as it is, and keeps a step's other fields.
const late = (generate: BuyingGenerator): BuyingGenerator =>
  onPaper(generate as Generator, ({ random, now }, since) => {
    const earliest = Math.max(since, now - 35 * day);
    return now - 1000 * random.between(0, (now - earliest) / 1000);
  });

const borrowed = (generators: Generators, kinds: RegExp, share: number) =>
  Object.entries(generators)
    .filter(([kind]) => kinds.test(kind))
    .map(([kind, [weight, generate]]) => [kind, [weight * share, generate]] as const);

/** A run goes on until each of these has had its expected outcome. */
export const buyingSteps: BuyingGenerators = {
  order: [10, order],
  'place a draft': [2, onOrder('place', 'draft')],
  'approve an order': [3, onOrder('approve', 'awaitingApproval')],
  'reject an order': [1, onOrder('reject', 'awaitingApproval')],
  'edit an order': [1, editOrder],
  'cancel an order': [0.5, onOrder('cancel', 'draft', 'awaitingApproval', 'placed')],
  'close short': [1.5, onOrder('closeShort', 'partlyReceived')],
  'reopen an order': [0.5, onOrder('reopen', 'closedShort')],
  'receive on an order': [5, receiveOrdered()],
  'receive on an order, late': [1, late(receiveOrdered())],
  ...Object.fromEntries(
    (['acceptMore', 'acceptPrice', 'acceptUnordered'] as const).flatMap((difference) => [
      [`receive with ${difference}`, [1, receiveOrdered(difference)]],
      [`receive without ${difference}`, [0.3, receiveOrdered(difference, false)]],
    ]),
  ),
  'receive on a closed or unplaced order': [0.5, receiveOnClosed],
  'receive without an order': [0.7, deliver('storeroom', false)],
  'receive on consignment': [2, deliver('storeroom', true)],
  'receive on consignment, late': [1, late(deliver('storeroom', true))],
  "load a supplier's tools": [0.7, deliver('slot', false)],
  'load on consignment': [4, deliver('slot', true)],
  'send back for good': [2, sendBack(false)],
  'send back to be replaced': [2, sendBack(true)],
  'send back, late': [0.7, late(sendBack(false))],
  'agree a line': [1, decide('agreed')],
  'dispute a line': [0.7, decide('differing')],
  'carry a line over': [1.5, decide('carried')],
  'take a decision back': [0.7, decide('open')],
  'decide on a frozen statement': [0.4, decide('carried', 'closed')],
  'settle a frozen line': [0.5, decide('agreed', 'settling')],
  'close a month': [2, closeMonth],
  'reopen a month': [0.5, reopenMonth],
  "change a supplier's terms": [0.7, changeSupplier],
};

export const cribSteps: BuyingGenerators = Object.fromEntries([
  ['find a consigned piece', [3, findConsigned]],
  ...borrowed(loanSteps, /^take from|^end a loan/, 1),
  ...borrowed(loanSteps, /^return.*(wrongTake|grinding)/, 2),
  ...borrowed(loanSteps, /^return.*changeLine/, 1),
  ...borrowed(returnSteps, /^pass an audit|^put back|grinder$/, 1.5),
  ...borrowed(approvalSteps, /./, 0.6),
  ...borrowed(stockSteps, /^load from a storeroom|^transfer$/, 0.5),
  ...borrowed(upkeepSteps, /^void/, 1.5),
  ...borrowed(upkeepSteps, /^paper slip, (take|loan|return|receipt from the grinder)/, 2),
]);
