// What an order may draw of a product: the need of its tool list, for its whole quantity with remakes, plus a margin.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import { exact, neededFor } from '@shared/tooling/need';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { prebuilt } from '@server/stock/ledger/prebuilt';
import { drawnPieces, isDrawn, type Judged } from './coverage';
import type { Terms } from './tables';

interface OrderLine {
  orderCode: string;
  stepId: number;
  productId: number;
  mounted: number;
  edges: number;
  piecesPerEdge: number | null;
  /** The order's quantity, and what was scrapped at this operation or after it and so is made again. */
  pieces: number;
  worked: number;
  /** Their ids, joined by commas. */
  substitutes: string | null;
}

export const linesOfOrder = prebuilt((db, orderId: number) => ({
  compile: () =>
    sql<OrderLine>`
      select its.code as "orderCode", step.id as "stepId", line."productId", line.mounted, line.edges, line."piecesPerEdge",
        its.quantity + its.rejected + (select sum(later.scrap + later.rejected) from "orderStep" as later
          where later."orderId" = its.id and later.sequence >= step.sequence) as pieces,
        step.good + step.scrap as worked,
        (select string_agg(cast("substituteId" as text), ',') from "productSubstitute"
          where "productId" = line."productId") as substitutes
      from "productionOrder" as its join "orderStep" as step on step."orderId" = its.id
        join "toolLine" as line on line."operationId" = step."operationId"
      where its.id = ${orderId} and step."supplierId" is null`.compile(db),
}));

export interface Drawn {
  productId: number;
  stepId: number | null;
  pieces: number;
}

const drawnFor = prebuilt((db: Db, orderId: number) => ({
  compile: () =>
    sql<Drawn>`
      select "productId", "stepId", sum(pieces) as pieces from (
        select coalesce(product."mergedIntoId", product.id) as "productId", ${chargedTo('stepId')} as "stepId",
          ${drawnPieces} as pieces
        from movement join product on product.id = movement."productId"
        where ${isChargedTo('orderId', sql`(${orderId})`)} and ${isDrawn}) as drawn
      group by "productId", "stepId"`.compile(db),
}));

const substitutesOf = ({ substitutes }: OrderLine) => substitutes?.split(',').map(Number) ?? [];

/** Undefined where the order's list does not have the product, or gives it no life. */
export function allowanceOf(all: readonly OrderLine[], { margin }: Terms, productId: number, stepId: number | null) {
  const listed = new Set(all.map((line) => line.productId));
  const ofOrder = all.filter((line) =>
    listed.has(productId) ? line.productId === productId : substitutesOf(line).includes(productId),
  );
  const ofStep = ofOrder.filter((line) => line.stepId === stepId);
  // Only where several operations use the product does it matter which of them a take was for.
  const byStep = ofStep.length > 0 && ofStep.length < ofOrder.length;
  const lines = byStep ? ofStep : ofOrder;
  const [first] = lines;
  if (!first || lines.some(({ piecesPerEdge }) => !piecesPerEdge)) return undefined;

  const needed = lines.reduce((sum, line) => sum + neededFor(line, Math.max(line.pieces, line.worked)), 0);
  const allowed = Math.ceil(exact(needed * (1 + (margin ?? 0) / 100)));
  const counted = new Set(
    lines.flatMap((line) => [line.productId, ...substitutesOf(line).filter((id) => !listed.has(id))]),
  );

  /** `drawn` includes the take. A whole pack may go beyond the allowance, if any of that was left before it. */
  function beyond(drawn: readonly Drawn[], quantity: number, packSize: number): Message | undefined {
    const total = drawn
      .filter((row) => counted.has(row.productId) && (!byStep || row.stepId === stepId))
      .reduce((sum, { pieces }) => sum + pieces, 0);
    if (total <= allowed || (quantity % packSize === 0 && total - packSize < allowed)) return undefined;
    return { key: 'limit.figures.allowance', params: { order: first?.orderCode ?? '', total, needed, allowed } };
  }
  return { beyond };
}

export async function beyondAllowance({ db }: Reading, rule: Terms, { product, quantity, orderId, stepId }: Judged) {
  if (!orderId) return undefined;
  const allowance = allowanceOf(await linesOfOrder(db, orderId), rule, product.id, stepId);
  return allowance?.beyond(await drawnFor(db, orderId), quantity, product.packSize);
}
