import { partImport, parts } from '@shared/production/parts';
import type { Work } from '@server/core/context';
import { isReferenced } from '@server/core/db/rows';
import { folded } from '@server/core/excel/tidy';
import { parseInput } from '@server/core/http/parse';
import { lookupOf, onlyMatch, compositeName } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, withPauses, type Sheet } from '@server/core/imports/sheet';
import { changeableOrders } from '../routing/order-operations';
import { differences, merged } from '../routing/routing';
import { matched, type GivenOperation } from './operations';
import { partColumns, type PartLine } from './part-columns';
import { addPart, editPart, partRows, type PartRow } from './parts';
import { detailsReader } from './sheet-details';
import { operationIn, routingReader } from './sheet-routing';

type PartSheet = Sheet<typeof partColumns>;

/** A part's first row, and those of its further operations. */
interface Rows {
  first: PartLine;
  later: PartLine[];
}

const ditto = /^(?:同上|〃|"|”|ditto)$/i;

/** What a row itself says of its part. */
function own({ values }: PartLine, key: 'name' | 'drawingNumber' | 'revision' | 'material' | 'note') {
  const value = values[key];
  return value && !ditto.test(value) ? value : undefined;
}

const shownKey = (line: PartLine) => `${own(line, 'drawingNumber')} ${own(line, 'revision') ?? ''}`.trim();

/** Whether a row leaves out the drawing or the revision, as the later rows of a part often do. */
function followsOn(line: PartLine, { first }: Rows) {
  const agrees = (key: 'name' | 'drawingNumber' | 'revision') =>
    [undefined, folded(own(first, key) ?? '')].includes(own(line, key) && folded(own(line, key) ?? ''));
  return agrees('drawingNumber') && agrees('revision') && (!!own(line, 'drawingNumber') || agrees('name'));
}

/** A routing may come back to an operation, but not at once, and a block that was pasted twice is no longer routing. */
function repeatedRow(sheet: PartSheet, line: PartLine, { first, later }: Rows, isAdjacent: boolean) {
  const earlier = [first, ...later];
  const { sequence } = line.values;
  if (sequence) return earlier.find(({ values }) => folded(values.sequence ?? '') === folded(sequence));
  const wordsOf = (one: PartLine) =>
    folded([operationIn(sheet, one), one.values.operationSeconds, one.values.seconds].join('\0'));
  return (isAdjacent ? earlier.slice(-1) : earlier).find((one) => wordsOf(one) === wordsOf(line));
}

async function rowsByPart(sheet: PartSheet) {
  const [all, byKey] = [[] as Rows[], new Map<string, Rows>()];
  let above: Rows | undefined;
  for await (const line of sheet.lines) {
    const drawingNumber = own(line, 'drawingNumber');
    const key = drawingNumber && folded(compositeName(drawingNumber, own(line, 'revision') ?? ''));
    const operation = line.understood('drawingNumber', 'revision') && operationIn(sheet, line);
    const part = above && followsOn(line, above) ? above : byKey.get(key ?? '');

    if (operation && part && operationIn(sheet, part.first)) {
      const repeated = repeatedRow(sheet, line, part, part === above);
      const { sequence } = line.values;
      if (repeated)
        line.refuse(sequence ? 'sequence' : 'operationNames', 'excel.error.sameKey', {
          value: `${shownKey(part.first)} ${sequence ?? operation}`,
          other: repeated.number,
        });
      else part.later.push(line);
      sheet.join(line);
      above = part;
    } else {
      above = { first: line, later: [] };
      all.push(above);
      if (key && !byKey.has(key)) byKey.set(key, above);
    }
  }
  return all;
}

/** What a part's rows say of it. They may repeat each other, but not disagree. */
function fieldsOf({ first, later }: Rows) {
  const lines = [first, ...later];
  function agreed<Value>(key: 'name' | 'material' | 'enabled', valueIn: (line: PartLine) => Value | undefined) {
    const [giver, ...others] = lines.filter((line) => valueIn(line) !== undefined);
    const value = giver && valueIn(giver);
    for (const line of others)
      if (folded(String(valueIn(line))) !== folded(String(value)))
        line.refuse(key, 'excel.error.partDiffers', { other: giver?.number ?? 0 });
    return value;
  }
  return {
    name: agreed('name', (line) => own(line, 'name')),
    material: agreed('material', (line) => own(line, 'material')),
    enabled: agreed('enabled', ({ values }) => values.enabled),
    note: [...new Set(lines.flatMap((line) => own(line, 'note') ?? []))].join('; ') || undefined,
  };
}

/** Each operation keeps what the form leaves out. */
function formOf({ drawingNumber, revision, material, note, enabled, operations }: PartRow) {
  const kept = operations.map(({ id, name, seconds }) => ({ id, name, seconds }));
  return { drawingNumber, revision, material, note, enabled, operations: kept };
}

const isAsStored = (given: readonly GivenOperation[], stored: PartRow['operations']) =>
  given.length === stored.length &&
  given.every((one, index) => {
    const before = stored[index];
    if (!before || one.name !== before.name || one.supplierName) return false;
    return differences(before, merged(before, one, index === given.length - 1)).length === 0;
  });

/** Makes a function that says whether a changed part's open orders follow it. A program that does not answer leaves them. */
async function ordersQuestion(work: Work, sheet: PartSheet) {
  const { t } = work;
  const ordered = new Set((await changeableOrders(work)).map(({ partId }) => partId));
  const question = {
    id: 'updateOrders',
    text: t('excel.question.updateOrders'),
    choices: (['yes', 'no'] as const).map((value) => ({ value, label: t(`common.${value}`) })),
    proposed: 'yes',
    unanswered: 'no',
  };
  return (line: PartLine, partId: number) => ordered.has(partId) && sheet.ask({ ...question, lines: [line] }) === 'yes';
}

/** The names of the operations whose tool lists would go with them. */
async function listsLost({ tx }: Work, given: readonly GivenOperation[], { drawingNumber, operations }: PartRow) {
  const kept = matched(given, operations);
  const names = [];
  for (const { id, name } of operations.filter((one) => !kept.includes(one)))
    if (await isReferenced(tx, 'toolLine', 'operationId', id)) names.push(`${drawingNumber} ${name}`);
  return names;
}

export const partImportEndpoints = serveImport(partImport, {
  name: 'part',
  list: parts.list,
  columns: partColumns,
  async apply(work, sheet) {
    const byDrawing = await lookupOf(await partRows.all(work), (part) => [
      compositeName(part.drawingNumber, part.revision),
    ]);
    const all = await rowsByPart(sheet);
    const rowIsOperation = all.some(({ first, later }) => later.length > 0 || first.values.sequence);
    const { operationsOf, noteRounded } = routingReader(work, sheet, { rowIsOperation });
    const { operationsWithDetails, wasSaved, noteDetails } = await detailsReader(work, sheet);
    const updatesOrders = await ordersQuestion(work, sheet);
    const lost: string[] = [];

    for await (const rows of withPauses(all)) {
      const { first: line, later } = rows;
      const [drawingNumber, revision = ''] = [own(line, 'drawingNumber'), own(line, 'revision')];
      const given = fieldsOf(rows);
      const { name, material = '', note = '', enabled = 1 } = given;
      if (!name && line.understood('name')) line.refuse('name', 'input.required');
      if (!drawingNumber && line.understood('drawingNumber')) line.refuse('drawingNumber', 'input.required');
      if (later.length > 0)
        await line.attempt(() =>
          parseInput({ ...parts.add, input: parts.add.input.pick({ note: true }) }, { note }, work),
        );

      const isKnown = drawingNumber !== undefined && line.understood('revision');
      const found = isKnown ? byDrawing(compositeName(drawingNumber, revision)) : [];
      const stored = found.length > 0 ? onlyMatch(line, 'drawingNumber', shownKey(line), found) : undefined;
      if (isKnown) sheet.claim(line, 'drawingNumber', stored ? [stored.id] : [drawingNumber, revision], shownKey(line));
      const routing = operationsOf(line, later, stored?.operations ?? []);
      const operations = routing && operationsWithDetails(line, routing, stored);
      if (![line, ...later].every(({ valid }) => valid) || !name || !drawingNumber) continue;

      // Without operations, their times' unit is still to be named. The part is counted all the same.
      if (stored) {
        const rerouted = operations && !isAsStored(operations, stored.operations) && { operations };
        const changes = { ...changesTo(stored, given), ...rerouted };
        if (!sheet.shouldUpdate(changes, line)) continue;
        const { id, version } = stored;
        const edited = { ...formOf(stored), ...changes, name: changes.name ?? stored.name };
        const updateOrders = !!rerouted && updatesOrders(line, id);
        if (rerouted) lost.push(...(await listsLost(work, rerouted.operations, stored)));
        await line.attempt(() => editPart(work, { ...edited, id, version, updateOrders }));
      } else {
        sheet.add(line);
        if (operations)
          await line.attempt(() =>
            addPart(work, { name, drawingNumber, revision, material, note, enabled, operations }),
          );
      }
      wasSaved(operations ?? []);
    }
    noteDetails();
    noteRounded();
    sheet.noteNames('toolListsLost', lost);
  },
});
