// Tools, cabinet orders and suppliers' delivery notes, as the search box and a scan find them.
import { sql } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import { formatDate } from '@shared/core/time';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { movements } from '@shared/crib/movements';
import { cabinetOrderStatuses } from '@shared/crib/order-flow';
import { records } from '@shared/crib/records';
import { tools } from '@shared/crib/tools';
import { toolStatuses } from '@shared/stock/tool-flow';
import { productLabelSql } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { isNotedReceipt, notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { inUseTotals } from '@server/stock/ledger/totals';
import { exactly, ownedAs, searchLimit, spellingsOf } from '@server/system/find/finder';
import type { Finder, FoundFact, Scan } from '@server/system/find/finder';
import { visibleOrders } from './cabinet-orders/order-list';

async function toolsOf(reading: Reading, ids: number[]) {
  const rows = await toolsWithPlace(reading.db)
    .select(['tool.id', 'tool.code', 'tool.status', productLabelSql.as('product')])
    .where('tool.id', 'in', ids)
    .where(toolInScope(reading.scope))
    .orderBy('tool.id')
    .execute();
  return rows.map(({ id, code, status, product }) => ({
    id,
    code,
    title: code,
    facts: [product, reading.t(toolStatuses.label(status))],
  }));
}

/** It only shows the order, so a QR code that has expired for starting it still does. */
async function cabinetOrdersOf(reading: Reading, scan: Scan) {
  const rows = await visibleOrders(reading)
    .select(['id', 'code', 'status'])
    .where((eb) => eb.or([eb('qrCode', '=', scanKey(scan.text)), eb('code', 'in', spellingsOf(scan))]))
    .orderBy('id')
    .execute();
  return rows.map(({ id, code, status }) => ({
    id,
    title: code,
    facts: [reading.t(cabinetOrderStatuses.label(status))],
  }));
}

async function receiptsMatching(reading: Reading, text: string) {
  const { t, settings } = reading;
  const note = sql<string>`min(movement.note)`;
  const notes = await visibleMovements(reading)
    .select([note.as('code'), exactly(text, note), sql<number>`max(movement.id)`.as('lastId')])
    .select([sql<number>`max(movement."occurredAt")`.as('at'), sql<number>`sum(movement.quantity)`.as('quantity')])
    .where(isNotedReceipt)
    .where(({ ref }) => matchesWords([ref('movement.note')], text))
    .where(notVoided)
    .groupBy(sql`lower(movement.note)`)
    .orderBy('exact', 'desc')
    .orderBy('lastId', 'desc')
    .limit(searchLimit)
    .execute();
  return notes.map(({ lastId, code, exact, at, quantity }) => ({
    id: lastId,
    code,
    exact,
    title: code,
    facts: [formatDate(at, settings.timeZone), t('find.fact.pieces', { quantity })],
  }));
}

export const cribFinders: Finder[] = [
  { kind: 'tool', shownBy: records.list, scan: ownedAs('tool', toolsOf) },
  { kind: 'cabinetOrder', shownBy: cabinetOrders.list, scan: cabinetOrdersOf },
  { kind: 'receipt', shownBy: movements.list, search: receiptsMatching },
];

export const heldByFound: FoundFact = {
  kind: 'person',
  shownBy: tools.holdings,
  async describe(reading, ids) {
    const totals = await inUseTotals(reading)
      .select(['total.placeId', sql<number>`sum(total.quantity)`.as('quantity')])
      .where('total.placeId', 'in', ids)
      .groupBy('total.placeId')
      .execute();
    return new Map(totals.map(({ placeId, quantity }) => [placeId, reading.t('find.fact.holds', { quantity })]));
  },
};

/** The ledger names no supplier. The tools' records do. */
export const supplierOfReceipt: FoundFact = {
  kind: 'receipt',
  shownBy: records.list,
  async describe({ db, scope }, ids) {
    const rows = await toolsWithPlace(db)
      .innerJoin('movementTool as line', 'line.toolId', 'tool.id')
      .innerJoin('supplier', 'supplier.id', 'tool.supplierId')
      .select(['line.movementId', sql<string>`min(supplier.name)`.as('name')])
      .where('line.movementId', 'in', ids)
      .where(toolInScope(scope))
      .groupBy('line.movementId')
      .execute();
    return new Map(rows.map(({ movementId, name }) => [movementId, name]));
  },
};
