// How tools enter the books: a supplier delivers them, or the factory had them before it began to keep the ledger.
import type { Parsed } from '@shared/core/api/route';
import { day } from '@shared/core/time';
import { amountOf } from '@shared/core/unit-prices';
import type { stores } from '@shared/stock/stores';
import { placeKinds, type ToolCondition } from '@shared/stock/tool-flow';
import { priceOf } from '@server/catalogue/prices/terms';
import { productLabel } from '@server/catalogue/products';
import { chosenSupplier } from '@server/catalogue/suppliers';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { chosenStaff } from '@server/system/users/outsiders';
import { isConsigned } from '../ledger/consignment';
import { createTools } from '../ledger/move';
import { orderedDelivery } from '../ledger/ordered';
import { destination, requireEnabledProduct } from '../ledger/piles';
import { atGrinder, withPerson, type Tool } from '../ledger/position';
import { placeInBins } from './bins';

/** Of opening stock in one file. Each piece is a row of its own, and other bookings wait for the import. */
export const mostImportedPieces = 100_000;

type Receipt = Parsed<typeof stores.receive>;
type Opening = Parsed<typeof stores.opening>;
type Product = Row<'product'>;
type Line = Receipt['lines'][number] & { product: Product };

async function lockLines({ tx }: Work, lines: Receipt['lines']): Promise<Line[]> {
  const ids = lines.map(({ productId }) => productId);
  for (const [index, id] of ids.entries())
    if (!(await findRow(tx, 'product', id)))
      throw new Refusal('common.error.choiceGone', {}, { field: `lines.${index}.productId` });
  await lockRows(tx, 'product', ids);

  const locked: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const product = await lockRow(tx, 'product', line.productId);
    requireEnabledProduct(product, `lines.${index}.productId`);
    locked.push({ ...line, product });
  }
  return locked;
}

async function placeLines(work: Work, storeroomId: number | null, lines: readonly Line[]) {
  if (!lines.some(({ bin }) => bin)) return;
  if (!storeroomId) throw new Refusal('bin.error.needsStoreroom', {}, { field: 'lines' });
  requirePermission(work.actor, 'cutter:bin:edit');
  const scope = await scopeFor(work.tx, work.actor, 'cutter:bin:edit');
  await placeInBins({ ...work, scope }, storeroomId, lines);
}

async function bookLines(
  work: Work,
  lines: readonly Line[],
  { supplierId, condition, consigned }: { supplierId?: number; condition: ToolCondition; consigned?: number | null },
  moveOf: (product: Product) => Parameters<typeof createTools>[2],
) {
  const made: (Tool & Pick<Product, 'productName' | 'specification' | 'marked'> & { brandName: string })[] = [];
  for (const { product, quantity, price, amount, batch } of lines) {
    const { id: productId, productName, specification, brandLabel: brandName, marked } = product;
    const move = moveOf(product);
    const listed = async () =>
      move.action === 'opening'
        ? product.price
        : priceOf(work, productId, { supplierId, at: move.occurredAt ?? undefined });
    const origin = {
      amount: amount ?? amountOf(quantity, price ?? (await listed())),
      supplierId: supplierId ?? product.supplierId,
      consigned: await isConsigned(work, product, supplierId ?? product.supplierId, consigned),
      batch,
    };
    const tools = await createTools(work, { productId, quantity, condition, ...origin }, move);
    for (const tool of tools) made.push({ ...tool, productName, specification, brandName, marked });
  }
  const value = made.reduce((total, { cost }) => total + cost, 0);
  return {
    tools: made,
    value,
    consigned: made.filter((tool) => tool.consigned).length,
    labels: made.filter(({ marked }) => marked),
  };
}

export async function receiveDelivery(work: Work, receipt: Receipt) {
  const { storeroomId, note, occurredAt, consigned } = receipt;
  const ordered = await orderedDelivery(work, receipt, receipt.lines);
  const lines = await lockLines(work, ordered ? receipt.lines.map(ordered.priced) : receipt.lines);
  const { place, orgId, name } = await destination(work, { storeroomId });
  await placeLines(work, storeroomId, lines);
  const slip = { note, occurredAt, document: ordered?.document };
  const move = { action: 'receive', to: { status: 'unused', ...place }, orgId, ...slip } as const;
  const supplier = await chosenSupplier(work, ordered ?? receipt);
  const booked = await bookLines(work, lines, { supplierId: supplier?.id, condition: 'new', consigned }, () => move);
  await ordered?.count(booked.tools);
  return { ...booked, place: name };
}

async function openingPlace(work: Work, opening: Opening) {
  if (opening.status === 'unused') return destination(work, opening);
  if (opening.status === 'grinding') {
    const { id: orgId } = await chosenRow(work.tx, 'org', opening.orgId ?? 0, 'orgId');
    work.scope.require({ orgId });
    return { place: atGrinder, orgId, name: work.t(placeKinds.label('grinder')) };
  }
  const { id, orgId, nickName } = await chosenStaff(work.tx, opening.holderId ?? 0, 'holderId');
  work.scope.require({ orgId, ownerId: id });
  return { place: withPerson(id), orgId, name: nickName };
}

/** Nobody is charged. A tool in use is on loan from the balance's time, and that entry counts as its take. */
export async function enterOpening(work: Work, opening: Opening) {
  const { status, holderId, condition, note, occurredAt } = opening;
  const lines = await lockLines(work, opening.lines);
  const consumable = lines.find(({ product }) => product.kind === 'consumable');
  if (consumable && status !== 'unused')
    throw new Refusal('stores.error.consumableOut', { product: productLabel(consumable.product) }, { field: 'lines' });

  const { place, orgId, name } = await openingPlace(work, opening);
  await placeLines(work, opening.storeroomId, lines);
  const takenAt = occurredAt ?? work.now;
  const supplier = await chosenSupplier(work, opening);
  const origin = { supplierId: supplier?.id, condition, consigned: opening.consigned ?? 0 };
  const booked = await bookLines(work, lines, origin, ({ kind, loanDays }) => ({
    action: 'opening',
    lends: kind === 'lent' && status !== 'unused',
    to: { status, ...place },
    holderId,
    orgId,
    note,
    occurredAt,
    changes: (_tool, takeMovementId) =>
      status === 'inUse' ? { holderId, takenAt, dueAt: takenAt + loanDays * day, takeMovementId } : {},
  }));
  return { ...booked, place: name };
}
