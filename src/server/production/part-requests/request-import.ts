import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { anyText } from '@shared/core/api/values';
import { priorities } from '@shared/production/flow';
import { changeable } from '@shared/production/order-actions';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import type { Scope } from '@server/core/auth/scope';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { column, noteColumn } from '@server/core/imports/columns';
import { lookupOf, existingRecord, onlyMatch } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, withPauses, type Sheet, type Line } from '@server/core/imports/sheet';
import { orgColumn, orgReader } from '@server/system/orgs/import-column';
import { ownerOf } from '../order-access';
import { partHeaders } from '../parts/part-columns';
import { addPartRequest, editPartRequest } from './request-changes';

const form = partRequestActions.add.input.omit({ accept: true }).shape;

const columns = {
  code: column.code(anyText(50), {
    hint: 'workOrder',
    aliases: `工单编号, 工单单号, 制令单号, 制令编号, 生产单号, 任务单号, Work order number, Work order No, WO, WO No,
      WO number, Job number, Job No`,
  }),
  drawingNumber: column.code(anyText(50), {
    required: 'partName',
    field: 'partId',
    aliases: partHeaders.drawingNumber,
  }),
  revision: column.code(anyText(20), { literal: true, hint: 'revision', aliases: partHeaders.revision }),
  partName: column.text(anyText(100), { aliases: partHeaders.name }),
  customer: column.text(form.customer, {
    aliases: '客户名称, 客户简称, 客户全称, 购货单位, Customer name, Client',
  }),
  customerReference: column.code(form.customerReference, {
    // An ERP's document number is shared by all the lines of an order, so it cannot be a work order's own.
    aliases: `客户单号, 客户订单, 客户PO, Customer order, Customer PO, PO, PO No, PO number, PO #, 订单号, 订单编号,
      订单单号, 销售订单号, 合同号, 单据编号, 生产订单号, Order number, Order No, Sales order`,
  }),
  quantity: column.whole(form.quantity, {
    isAmount: true,
    required: true,
    aliases: `生产数量, 计划数量, 预计产量, 订单数量, 订货数量, 销售数量, 需求数量, Qty, Order qty, Order quantity,
      Qty ordered`,
  }),
  dueDate: column.date(form.dueDate, {
    required: true,
    aliases: `交货日期, 交货期, 交货日, 交付日期, 要货日期, 预交日, 预交货日, 预发货日期, 需求日期, 计划完工日期,
      计划完工时间, 预计完工, 预计完工日, 完工日期, Due date, Date due, Delivery date, Required date, Ship date`,
  }),
  priority: column.choice(form.priority, priorities),
  orgName: orgColumn({ field: 'orgId', aliases: '生产车间, 加工车间, 车间' }),
  note: noteColumn(form.note),
};
type RequestLine = Line<typeof columns>;
type PartRequest = Row<'productionWorkOrder'>;

type Form = Omit<Parsed<typeof partRequestActions.add>, 'accept'>;
const blank = { customer: '', customerReference: '', priority: 'normal', orgId: null, note: '' } as const;
const formOf = (values: Form) => Object.fromEntries(Object.entries(values).filter(([name]) => name in form)) as Form;

async function partReader({ tx }: Work) {
  const parts = await tx.selectFrom('part').select(['id', 'name', 'drawingNumber', 'revision']).execute();
  const byDrawing = await lookupOf(parts, ({ drawingNumber }) => [drawingNumber]);
  const byName = await lookupOf(parts, ({ name }) => [name]);

  return (line: RequestLine, current?: number) => {
    const { drawingNumber, revision, partName } = line.values;
    if (!line.understood('drawingNumber', 'revision', 'partName')) return undefined;
    const drawn = drawingNumber ? byDrawing(drawingNumber) : byName(partName ?? '');
    // An empty revision is the part's without one, or else the only one that there is.
    const revised = drawn.filter((part) => folded(part.revision) === folded(revision ?? ''));
    const found = revision || (revised.length > 0 && drawingNumber) ? revised : drawn;
    const shown = `${drawingNumber ?? partName} ${revision ?? ''}`.trim();
    const part = onlyMatch(line, drawingNumber ? 'drawingNumber' : 'partName', shown, found, current);
    if (!part || !partName || folded(partName) === folded(part.name)) return part;
    return line.refuse('partName', 'excel.error.otherPart', { value: partName, drawing: shown, stored: part.name });
  };
}

const identityOf = (
  partId: number,
  { customer = '', customerReference = '', dueDate = '' }: Partial<Omit<Form, 'orgId'>>,
) => [partId, customer, customerReference, dueDate].map((part) => folded(String(part))).join('\0');

/** What orders asked for before they were changed, which older sheets still say. Each request's is oldest first. */
async function formerDemands({ tx }: Work) {
  const all = await tx.selectFrom('formerDemand').selectAll().orderBy('id').execute();
  const byRequest = Map.groupBy(all, ({ workOrderId }) => workOrderId);
  return {
    dueDates: new Set(all.map(({ dueDate }) => dueDate)),
    request: ({ id }: PartRequest) => byRequest.get(id) ?? [],
  };
}
type Former = Awaited<ReturnType<typeof formerDemands>>;

/** A workshop that has given an order away still has its row in its sheets. */
const isOrWasOwn = (scope: Scope, request: PartRequest, formerOf: Former) =>
  scope.covers(ownerOf(request)) || formerOf.request(request).some((was) => scope.covers(was));

/** A value that an order was changed away from is out of date, and no request to change it back. */
function withoutFormer<Given extends Partial<Form>>(given: Given, request: PartRequest, formerOf: Former): Given {
  const former = request.status === 'accepted' ? formerOf.request(request) : [];
  const outdated = changeable.filter((field) => former.some((was) => was[field] === given[field]));
  return { ...given, ...Object.fromEntries(outdated.map((field) => [field, undefined])) };
}

/** A row without a number is the part request with the same part, customer and customer's order, that is or was due then. */
async function alike(
  { tx, scope }: Work,
  sheet: Sheet<typeof columns>,
  line: RequestLine,
  partId: number,
  formerOf: Former,
) {
  const { dueDate, customer = '', customerReference = '' } = line.values;
  if (!dueDate || !line.understood('code', 'customer', 'customerReference')) return undefined;
  const identity = identityOf(partId, line.values);
  const shown = [line.values.drawingNumber ?? line.values.partName, customer, customerReference, dueDate]
    .filter(Boolean)
    .join(' ');
  if (!sheet.claim(line, 'customerReference', [identity], shown)) return undefined;

  const wasDue = tx.selectFrom('formerDemand').select('workOrderId').where('dueDate', '=', dueDate);
  const ofPart = tx
    .selectFrom('productionWorkOrder')
    .selectAll()
    .where('partId', '=', partId)
    .where('status', '!=', 'withdrawn');
  const due = await ofPart.where('dueDate', '=', dueDate).execute();
  if (formerOf.dueDates.has(dueDate))
    due.push(...(await ofPart.where('dueDate', '!=', dueDate).where('id', 'in', wasDue).execute()));
  const found = due.filter(
    (one) => isOrWasOwn(scope, one, formerOf) && identityOf(partId, { ...one, dueDate }) === identity,
  );
  // An order that was moved to this date does not take the row of one that was asked for on it.
  const askedThen = found.filter((one) => (formerOf.request(one)[0] ?? one).dueDate === dueDate);
  return found.length > 0 ? onlyMatch(line, 'code', shown, askedThen.length > 0 ? askedThen : found) : undefined;
}

/** The part requests whose numbers the rows give, in whatever letter case. */
async function numberedIn({ tx }: Work, sheet: Sheet<typeof columns>) {
  const codes = sheet.all.flatMap(({ values: { code } }) => (code ? [code] : []));
  const found = new Map<number, PartRequest>();
  for await (const batch of withPauses(batches(codes))) {
    const lowered = batch.map((code) => sql<string>`lower(${code})`);
    const query = tx
      .selectFrom('productionWorkOrder')
      .selectAll()
      .where(sql<string>`lower(code)`, 'in', lowered);
    for (const one of await query.execute()) found.set(one.id, one);
  }
  return lookupOf([...found.values()], ({ code }) => [code]);
}

export const partRequestImportEndpoints = serveImport(partRequestImport, {
  name: 'workOrder',
  list: partRequests.list,
  columns,
  async apply(caller, sheet, { accept }) {
    const { work, orgOf, noteCreated } = await orgReader(caller, sheet, 'orgName', partRequestImport.upload);
    const partOf = await partReader(work);
    const byCode = await numberedIn(work, sheet);
    const formerOf = await formerDemands(work);
    const firstLines = new Map<number, number>();

    // Rows with a number go first, so that the numbering rule passes over theirs.
    for await (const line of withPauses(
      sheet.all.toSorted((a, b) => Number(!a.values.code) - Number(!b.values.code)),
    )) {
      const { code } = line.values;
      const numbered = existingRecord(sheet, line, 'code', byCode);
      if (numbered && !isOrWasOwn(work.scope, numbered, formerOf))
        await line.attempt(() => work.scope.require(ownerOf(numbered)), 'code');
      const part = partOf(line, numbered?.partId);
      const stored = code || !part ? numbered : await alike(work, sheet, line, part.id, formerOf);
      const orgId = await orgOf(line, stored);
      const other = stored && firstLines.get(stored.id);
      if (stored && other) line.refuse('code', 'excel.error.sameKey', { value: stored.code, other });
      if (!line.valid || !part) continue;

      const { customer, customerReference, quantity, dueDate, priority, note } = line.valid;
      const given = { partId: part.id, orgId, customer, customerReference, quantity, dueDate, priority, note };
      const before = stored ?? { ...blank, partId: part.id, quantity, dueDate };
      const changes = changesTo(before, stored ? withoutFormer(given, stored, formerOf) : given);
      const saved = formOf({ ...before, ...changes });
      if (!stored) {
        sheet.add(line);
        const added = await line.attempt(() => addPartRequest(work, { ...saved, accept }, code));
        if (added) firstLines.set(added.id, line.number);
      } else {
        firstLines.set(stored.id, line.number);
        if (sheet.shouldUpdate(changes, line))
          await line.attempt(() => editPartRequest(work, { ...saved, id: stored.id }), 'code');
      }
    }
    noteCreated();
  },
});
