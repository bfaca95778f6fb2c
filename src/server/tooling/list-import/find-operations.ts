// Which part and operation each row of a tool list is for.
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { dittoMark, folded, standsForNothing } from '@server/core/excel/tidy';
import { lookupOf } from '@server/core/imports/lookup';
import { translators } from '@server/core/translate';
import { operationsOf } from '../lists/save-list';
import type { ListLine, ListSheet } from './columns';

type Part = Row<'part'>;
type Operation = Row<'operation'>;
type Named = Pick<ListLine['values'], 'drawingNumber' | 'revision' | 'partName' | 'sequence' | 'operationName'>;
interface NamedRow extends Named {
  line: ListLine;
}

/** Shops name a part and an operation once, and leave those cells empty in the rows below. */
function filledDown({ values }: ListLine, above: Named): Named {
  const { drawingNumber, partName, sequence, operationName } = values;
  const revision = values.revision && !dittoMark.test(values.revision) ? values.revision : undefined;
  const agrees = (own?: string, earlier = '') => !own || folded(own) === folded(earlier);
  const isSameDrawing = drawingNumber ? agrees(drawingNumber, above.drawingNumber) : agrees(partName, above.partName);
  if (!isSameDrawing) return { drawingNumber, revision, partName, sequence, operationName };
  const part = { drawingNumber: above.drawingNumber, partName: above.partName ?? partName };
  // A row that repeats its drawing number in full is of the revision that it names, which may be none.
  const own = drawingNumber && !values.revision ? undefined : (revision ?? above.revision);
  const isSameOperation =
    agrees(revision, above.revision) && agrees(sequence, above.sequence) && agrees(operationName, above.operationName);
  return isSameOperation
    ? { ...part, revision: own, sequence: above.sequence, operationName: above.operationName }
    : { ...part, revision: own, sequence, operationName };
}

async function partFinder({ tx, t }: Work) {
  const parts = await tx.selectFrom('part').selectAll().orderBy('id').execute();
  const byDrawing = await lookupOf(parts, ({ drawingNumber }) => [drawingNumber]);
  const byName = await lookupOf(parts, ({ name }) => [name]);

  return ({ line, drawingNumber, partName, revision = '' }: NamedRow, above?: Part) => {
    if (!line.understood('drawingNumber', 'partName', 'revision')) return undefined;
    const column = partName && !drawingNumber ? 'partName' : 'drawingNumber';
    const typed = drawingNumber ?? partName;
    if (!typed) return line.refuse(column, 'input.required');
    const all = drawingNumber ? byDrawing(typed) : byName(typed);
    const exact = all.filter((part) => folded(part.revision) === folded(revision));
    const isUnsaid = !revision || standsForNothing.test(revision);
    const guesses = [all.filter(({ id }) => id === above?.id), all, all.filter(({ enabled }) => enabled)];
    const [one] = [exact, ...(isUnsaid ? guesses : [])].find(({ length }) => length === 1) ?? [];
    if (one) return one;
    const value = `${typed} ${revision}`.trim();
    if (all.length === 0 || (!isUnsaid && exact.length === 0))
      return line.refuse(column, 'excel.error.unknown', { value });
    const parts = all.map((part) => `${part.drawingNumber} ${part.revision}`.trim()).join(t('common.separator'));
    return line.refuse(column, 'toolList.error.whichPart', { value, parts });
  };
}

const numbered = /^(?:op|工序|第)?-?(\d+)(?:道?工?序)?[.:、-]?(.*)$/;
/** What a part's only operation is called until someone names it. */
const unnamed = new Set(Object.values(translators).map((t) => t('part.onlyOperation')));
const shownOperation = ({ sequence, operationName }: Named) => [sequence, operationName].filter(Boolean).join(' ');

/** A name decides before a number, which shops count in their own ways. `rows` are all those of one part. */
function operationFinder({ t }: Work, sheet: ListSheet, operations: readonly Operation[], rows: readonly NamedRow[]) {
  const called = (text = '') => operations.filter(({ name }) => folded(name) === folded(text));
  const namesOne = new Set(rows.map(shownOperation)).size === 1;

  return (row: NamedRow) => {
    const { line, sequence, operationName } = row;
    if (!line.understood('sequence', 'operationName')) return undefined;
    const column = sequence && !operationName ? 'sequence' : 'operationName';
    const value = shownOperation(row);
    const [only, second] = operations;
    if (only && !second && (!value || (namesOne && unnamed.has(only.name)))) return only;
    const names = operations.map((one) => `${one.sequence}. ${one.name}`).join(t('common.separator'));
    if (!value) return line.refuse(column, 'toolList.error.whichOperation', { operations: names });

    const [, inName, rest] = numbered.exec(folded(operationName ?? '')) ?? [];
    const name = inName ? rest : operationName;
    const byName = [called(operationName ?? sequence), called(name)].find(({ length }) => length > 0);
    if (byName?.length === 1) return byName[0];
    const number = Number(numbered.exec(folded(sequence ?? ''))?.[1] ?? inName);
    const at = (place: number) => (byName ?? (name ? [] : operations)).find((one) => one.sequence === place);
    const inTens = at(number / 10);
    if (at(number) || !inTens)
      return at(number) ?? line.refuse(column, 'toolList.error.unknownOperation', { value, operations: names });
    const answer = sheet.ask({
      id: 'inTens',
      column,
      text: t('toolList.question.inTens', { value, operation: inTens.name }),
      choices: (['yes', 'no'] as const).map((choice) => ({ value: choice, label: t(`common.${choice}`) })),
      proposed: 'yes',
      lines: [line],
    });
    if (answer === 'no') line.refuse(column, 'toolList.error.unknownOperation', { value, operations: names });
    return answer === 'yes' ? inTens : undefined;
  };
}

/** The rows whose operation is known, by their part's id. The others have been refused, or asked about. */
export async function rowsByPart(work: Work, sheet: ListSheet) {
  const partOf = await partFinder(work);
  const named = new Map<number, NamedRow[]>();
  let [above, part]: [Named, Part | undefined] = [{}, undefined];
  for await (const line of sheet.lines) {
    above = filledDown(line, above);
    const row = { ...above, line };
    part = partOf(row, part);
    if (!part) continue;
    if (!named.has(part.id)) named.set(part.id, []);
    named.get(part.id)?.push(row);
  }

  const placed = new Map<number, { line: ListLine; operation: Operation }[]>();
  for (const [partId, rows] of named) {
    const operationOf = operationFinder(work, sheet, await operationsOf(work.tx, partId), rows);
    placed.set(
      partId,
      rows.flatMap((row) => {
        const operation = operationOf(row);
        return operation ? { line: row.line, operation } : [];
      }),
    );
  }
  return placed;
}
