// What a sheet says of operations besides their names and cycle times: set-up, machines, batch, supplier and checks.
import type * as z from 'zod';
import { checkInput } from '@shared/core/api/check-input';
import { routingForm } from '@shared/production/routing';
import type { Work } from '@server/core/context';
import { flagWords } from '@server/core/excel/cells';
import { readNumber } from '@server/core/excel/parse-text';
import { dittoMark, folded, standsForNothing, tidyCode } from '@server/core/excel/tidy';
import { lookupOf } from '@server/core/imports/lookup';
import type { Sheet } from '@server/core/imports/sheet';
import { plainRouting, type GivenRouting } from '../routing/routing';
import { matched, type GivenOperation } from './operations';
import { anySupplier, type partColumns, type PartLine } from './part-columns';
import type { PartRow } from './parts';
import { arrow, stepsOf, timeReader, type SheetOperation } from './sheet-routing';

const detailColumns = [
  'setupTimes',
  'machineNames',
  'groupNames',
  'batches',
  'outsourced',
  'supplierNames',
  'leadTimes',
  'prices',
  'firstPieces',
  'inspections',
] as const;
type Column = (typeof detailColumns)[number];

/** One operation's entry in each column. A missing one keeps what is stored, and an empty text is "none". */
type Entries = Partial<Record<Column, string>>;

function yesOrNo(text: string) {
  if (/^(?:|不需要?|不用)$/.test(text)) return false;
  return /^(?:需要?|要|有)$/.test(text) || flagWords.get(folded(text));
}

const meansInHouse = (text: string) =>
  yesOrNo(text) === false || /^(?:自[制製]|[厂廠][内內]|[内內][制製]|本[厂廠]|in-?house|internal)$/.test(folded(text));

/** Makes a function that completes the operations of a part's rows. */
export async function detailsReader(work: Work, sheet: Sheet<typeof partColumns>) {
  const { tx, t, settings } = work;
  const machines = await tx.selectFrom('machine').selectAll().orderBy('id').execute();
  const groups = await tx.selectFrom('machineGroup').selectAll().execute();
  const suppliers = await tx.selectFrom('supplier').selectAll().execute();
  const byMachine = await lookupOf(machines, ({ name, code }) => [name, code]);
  const byModel = await lookupOf(machines, ({ model, enabled }) => (enabled ? [model] : []));
  const byGroup = await lookupOf(groups, ({ name }) => [name]);
  const bySupplier = await lookupOf(suppliers, ({ name }) => [name]);
  const secondsOf = timeReader(work, sheet, new Set());
  const isAnySupplier = anySupplier.test(folded(sheet.headerOf('supplierNames') ?? ''));
  const noted = {
    unknownMachines: new Set<string>(),
    notForEach: new Set<number>(),
    noSupplier: new Set<number>(),
    setupRounded: new Set<number>(),
    suppliers: new Set<string>(),
  };

  function checked<Value>(line: PartLine, column: Column, input: z.ZodType<Value>, value: unknown) {
    const result = checkInput({ input, area: 'part', label: t.field('part', column) }, value, settings, t);
    return result.ok ? result.value : line.complain(column, Object.values(result.fields).join());
  }

  function figure<Value>(line: PartLine, column: Column, schema: z.ZodType<Value>, value?: string) {
    if (value === undefined) return undefined;
    const number =
      column === 'prices'
        ? readNumber(value.replace(/ ?\/ ?(?:[件个個]|pcs?)$/i, '') || '0', 'money')
        : readNumber(value || '0', 'whole');
    if (typeof number === 'number') return checked(line, column, schema, number);
    return line.refuse(column, number ? 'excel.error.ambiguousNumber' : 'excel.error.notANumber', { value });
  }

  function flag(line: PartLine, column: Column, value?: string) {
    if (value === undefined) return undefined;
    const isSet = yesOrNo(value);
    return isSet === undefined ? line.refuse(column, 'excel.error.notAFlag', { value }) : Number(isSet);
  }

  function setupOf(line: PartLine, value?: string) {
    const seconds = value === undefined ? undefined : secondsOf(line, 'setupTimes', value || '0');
    if (seconds === undefined) return undefined;
    if (seconds % 60 !== 0) noted.setupRounded.add(line.number);
    return checked(line, 'setupTimes', routingForm.shape.setupMinutes, Math.round(seconds / 60));
  }

  /** A routing sheet's "machine" is as often a model or a kind of machine, so either column may name any of them. */
  function placesOf({ machineNames, groupNames }: Entries): GivenRouting {
    const given: GivenRouting = {
      ...(machineNames === '' && { machineIds: [] }),
      ...(groupNames === '' && { machineGroupId: null }),
    };
    const machinesOf = (name: string) => [byMachine(name), byModel(name)].find(({ length }) => length > 0) ?? [];
    for (const [text, wantsGroup] of [
      [groupNames, true],
      [machineNames, false],
    ] as const) {
      if (!text) continue;
      const isOneName = machinesOf(text).length + byGroup(text).length > 0;
      for (const name of isOneName ? [text] : text.split(/[、,，;；/／|]/).map((one) => one.trim())) {
        const [[group], own] = [byGroup(name), machinesOf(name)];
        if (group && (wantsGroup || own.length === 0) && !given.machineGroupId) given.machineGroupId = group.id;
        else if (group && group.id === given.machineGroupId && own.length === 0) continue;
        else {
          // An operation has one group, so a second one is taken as its machines.
          const named = own.length > 0 ? own : machines.filter((one) => one.enabled && one.groupId === group?.id);
          if (named.length > 0) given.machineIds = [...(given.machineIds ?? []), ...named.map(({ id }) => id)];
          else if (name) noted.unknownMachines.add(name);
        }
      }
    }
    return given;
  }

  /** The column "Outsourced" says yes or no. Any other word, such as a supplier's name or "plating", is a yes. */
  function supplierOf(line: PartLine, { outsourced, supplierNames }: Entries, storedId: number | null): GivenRouting {
    const isOut = outsourced === undefined ? undefined : !meansInHouse(outsourced);
    if (isOut === false) return { supplierId: null };
    // A plain "Supplier" in a list of parts may well be that of the material.
    if (!isOut && (supplierNames === undefined || isAnySupplier)) return {};
    if (!supplierNames || meansInHouse(supplierNames)) {
      const [named] = bySupplier(outsourced ?? '');
      if (isOut && !named && !storedId) noted.noSupplier.add(line.number);
      return { supplierId: isOut ? named?.id : null };
    }
    const [known] = bySupplier(supplierNames);
    return known
      ? { supplierId: known.id }
      : { supplierName: checked(line, 'supplierNames', routingForm.shape.supplierName, supplierNames) };
  }

  function detailsOf(line: PartLine, entries: Entries, storedSupplierId: number | null): GivenRouting {
    const { shape } = routingForm;
    const supplier = supplierOf(line, entries, storedSupplierId);
    const inspected = flag(line, 'inspections', entries.inspections);
    // On other rows a price is a piece rate, and a lead time may be a due date.
    if (supplier.supplierName ?? (supplier.supplierId === undefined ? storedSupplierId : supplier.supplierId))
      return {
        ...supplier,
        inspected,
        leadDays: figure(line, 'leadTimes', shape.leadDays, entries.leadTimes),
        price: figure(line, 'prices', shape.price, entries.prices),
      };
    return {
      ...supplier,
      ...placesOf(entries),
      inspected,
      setupMinutes: setupOf(line, entries.setupTimes),
      batch: figure(line, 'batches', shape.batch, entries.batches),
      firstPiece: flag(line, 'firstPieces', entries.firstPieces),
    };
  }

  /** A cell of a row that holds the whole routing has an entry for each operation: `30 → - → 15`. */
  function entriesIn(line: PartLine, column: Column, count: number) {
    const cell = line.values[column];
    if (!cell) return [];
    const hasArrows = arrow.test(cell);
    const parted = hasArrows
      ? cell.split(arrow)
      : arrow.test(line.values.operationNames ?? '')
        ? [cell]
        : stepsOf(cell);
    const entries = count === 1 && !hasArrows ? [cell] : parted.map((entry) => entry.trim());
    if (entries.length === count)
      return entries.map((entry) => (standsForNothing.test(entry) ? '' : entry || undefined));
    if (hasArrows) line.refuse(column, 'excel.error.oneForEach', { total: count, found: entries.length });
    else if (!standsForNothing.test(cell)) noted.notForEach.add(line.number);
    return [];
  }

  /** Of each operation that has a row of its own. */
  function entriesOfRows(lines: readonly PartLine[], column: Column) {
    let above: string | undefined;
    return lines.map((line, index) => {
      const cell = line.values[column];
      const isAmount = column === 'setupTimes' || column === 'prices' || column === 'leadTimes';
      if (cell && index > 0 && isAmount && line.isMerged(column))
        return line.refuse(column, 'excel.error.mergedAmount');
      if (!cell || standsForNothing.test(cell)) return (above = undefined);
      return (above = dittoMark.test(cell) ? above : cell);
    });
  }

  function operationsWithDetails(first: PartLine, operations: readonly SheetOperation[], part?: PartRow) {
    const stored = part?.operations ?? [];
    const kept = matched(operations, stored);
    const lines = operations.flatMap(({ line }) => line ?? []);
    const isSameRouting = stored.length === operations.length && kept.every((one, index) => one === stored[index]);
    const entries = operations.map((): Entries => ({}));
    for (const column of detailColumns) {
      // A cell that is as it was exported changes nothing, whatever its names hold.
      const exported = column !== 'outsourced' && isSameRouting && operations.length > 1 ? part?.[column] : undefined;
      const isSame =
        column !== 'setupTimes' && !!exported && tidyCode(exported) === tidyCode(first.values[column] ?? '');
      const texts =
        lines.length > 0 ? entriesOfRows(lines, column) : isSame ? [] : entriesIn(first, column, operations.length);
      for (const [index, own] of entries.entries()) own[column] = texts[index];
    }

    return operations.map(({ name, seconds, line = first }, index): GivenOperation => {
      const before = kept[index];
      // Another name in the same place keeps the id, but may be quite another kind of work.
      const start = before?.name === name ? undefined : plainRouting;
      const details = detailsOf(line, entries[index] ?? {}, (start ?? before)?.supplierId ?? null);
      const filled: GivenRouting = Object.fromEntries(
        Object.entries(details).filter(([, value]) => value !== undefined),
      );
      return {
        ...start,
        ...filled,
        ...(filled.supplierName && { supplierId: undefined }),
        id: before?.id ?? null,
        replaces: !!start,
        name,
        seconds,
      };
    });
  }

  return {
    operationsWithDetails,
    /** For the note on new suppliers. */
    wasSaved(operations: readonly GivenOperation[]) {
      for (const { supplierName } of operations) if (supplierName) noted.suppliers.add(supplierName);
    },
    noteDetails() {
      for (const key of Object.keys(noted) as (keyof typeof noted)[]) sheet.noteNames(key, [...noted[key]]);
    },
  };
}
