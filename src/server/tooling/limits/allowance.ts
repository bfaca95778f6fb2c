// What an order may draw of a product: the need of its tool list, for its whole quantity with remakes, plus a margin.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import { exact, expectedLife, neededFor } from '@shared/tooling/need';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { prebuilt } from '@server/stock/ledger/prebuilt';
import { measuredOn } from '../life/measured';
import type { Summary } from '../life/summary';
import { drawnPieces, isDrawn, isOfProduct, type Judged } from './coverage';
import type { Terms } from './tables';

interface OrderLine {
  orderCode: string;
  stepId: number;
  operationId: number;
  productId: number;
  mounted: number;
  edges: number;
  piecesPerEdge: number | null;
  /** The order's quantity, and what was scrapped at this operation or after it and so is made again. */
  pieces: number;
  worked: number;
  /** The pieces that are planned on each machine, joined by commas. */
  onMachines: string | null;
  /** Their ids, joined by commas. */
  substitutes: string | null;
}

const typedLines = prebuilt((db, orderId: number) => ({
  compile: () =>
    sql<OrderLine>`
      select its.code as "orderCode", step.id as "stepId", line."operationId", line."productId", line.mounted, line.edges,
        line."piecesPerEdge",
        its.quantity + its.rejected + (select sum(later.scrap + later.rejected) from "orderStep" as later
          where later."orderId" = its.id and later.sequence >= step.sequence) as pieces,
        step.good + step.scrap as worked,
        (select string_agg(cast(pieces as text), ',') from (
          select sum(plan.quantity + plan.scrap) as pieces from "productionPlan" as plan
          where plan."orderId" = its.id and plan."stepId" = step.id group by plan."machineId") as machine) as "onMachines",
        (select string_agg(cast("substituteId" as text), ',') from "productSubstitute"
          where "productId" = line."productId") as substitutes
      from "productionOrder" as its join "orderStep" as step on step."orderId" = its.id
        join "toolLine" as line on line."operationId" = step."operationId"
      where its.id = ${orderId} and step."supplierId" is null`.compile(db),
}));

const numbersIn = (joined: string | null) => joined?.split(',').map(Number) ?? [];
const substitutesOf = ({ substitutes }: OrderLine) => numbersIn(substitutes);

/** As the task last stored them, so that a take neither waits for a life nor moves the one that it is judged by. */
async function storedLives(db: Db, operationIds: number[]) {
  const rows = await db
    .selectFrom('operationLife')
    .select('summary')
    .where('operationId', 'in', operationIds)
    .execute();
  return rows.flatMap(({ summary }) => (JSON.parse(summary) as Summary).lives);
}

/** Lines without a life get the measured one: all, or those that a take of this product could count against. */
export async function linesOfOrder(db: Db, orderId: number, productId?: number) {
  const lines = await typedLines(db, orderId);
  const untyped = lines.filter(
    (line) => !line.piecesPerEdge && (!productId || [line.productId, ...substitutesOf(line)].includes(productId)),
  );
  if (untyped.length === 0) return lines;
  const operationIds = untyped.map(({ operationId }) => operationId);
  const measuredOf = await measuredOn(db, operationIds, lines, (ids) => storedLives(db, ids));
  for (const line of untyped) line.piecesPerEdge = expectedLife(line, measuredOf(line));
  return lines;
}

/** The movement's pieces that had come back still good. They cost nothing, and a regrind makes them count again. */
const stillGood = sql`(select count(*) from "movementTool" as piece
  where piece."movementId" = movement.id and piece.cost = 0 and 'putBack' = (
    select earlier.action from "movementTool" as step join movement as earlier on earlier.id = step."movementId"
    where step."toolId" = piece."toolId" and step."movementId" < movement.id
      and (earlier.action || '' = 'receiveBack' or earlier.action || '' = 'putBack' and earlier."fromStatus" = 'changeLine')
    order by step."movementId" desc limit 1))`;

/** A still-good tool was counted when it was new, and nobody should be stopped from using it up. */
export const countedPieces = sql<number>`${drawnPieces} - case when movement.action = 'take' then 1 else -1 end * ${stillGood}`;

export interface Drawn {
  productId: number;
  stepId: number | null;
  pieces: number;
}

const drawnOf = prebuilt((db: Db, orderId: number, productId: number) => ({
  compile: () =>
    sql<Drawn>`
      select "productId", "stepId", sum(pieces) as pieces from (
        select coalesce(product."mergedIntoId", product.id) as "productId", ${chargedTo('stepId')} as "stepId",
          case when product.kind = 'consumable' then ${drawnPieces} else ${countedPieces} end as pieces
        from movement join product on product.id = movement."productId"
        where ${isChargedTo('orderId', sql`(${orderId})`, 'movement', isOfProduct(productId))}
          and ${isOfProduct(productId)} and ${isDrawn}) as drawn
      group by "productId", "stepId"`.compile(db),
}));

/** One product at a time, which is all that most takes count against, so that the order's others are not read. */
export async function drawnFor(db: Db, orderId: number, productIds: Iterable<number>) {
  const drawn = [];
  for (const productId of productIds) drawn.push(...(await drawnOf(db, orderId, productId)));
  return drawn;
}

/** Each machine needs its own sets, so an operation that is split may need more than its pieces alone would. */
const neededBy = (line: OrderLine) =>
  Math.max(
    neededFor(line, Math.max(line.pieces, line.worked)),
    numbersIn(line.onMachines).reduce((sum, pieces) => sum + neededFor(line, pieces), 0),
  );

/** `total` includes the take. A whole pack may go beyond the allowance, if any of that was left before it. */
export const isWithin = (total: number, allowed: number, quantity: number, packSize: number) =>
  total <= allowed || (quantity % packSize === 0 && total - packSize < allowed);

/** Undefined where the order's list does not have the product, or its life is not known. */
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

  const needed = lines.reduce((sum, line) => sum + neededBy(line), 0);
  const allowed = Math.ceil(exact(needed * (1 + (margin ?? 0) / 100)));
  const counted = new Set(
    lines.flatMap((line) => [line.productId, ...substitutesOf(line).filter((id) => !listed.has(id))]),
  );

  const order = first.orderCode;
  const totalOf = (drawn: readonly Drawn[]) =>
    drawn
      .filter((row) => counted.has(row.productId) && (!byStep || row.stepId === stepId))
      .reduce((sum, { pieces }) => sum + pieces, 0);

  /** `drawn` includes the take. */
  function beyond(drawn: readonly Drawn[], quantity: number, packSize: number): Message | undefined {
    const total = totalOf(drawn);
    if (isWithin(total, allowed, quantity, packSize)) return undefined;
    return { key: 'limit.figures.allowance', params: { order, total, needed, allowed } };
  }
  return { order, needed, allowed, counted, totalOf, beyond };
}

export async function beyondAllowance({ db }: Reading, rule: Terms, take: Judged, orderId: number) {
  const { product, quantity, stepId } = take;
  const allowance = allowanceOf(await linesOfOrder(db, orderId, product.id), rule, product.id, stepId);
  return allowance?.beyond(await drawnFor(db, orderId, allowance.counted), quantity, product.packSize);
}
