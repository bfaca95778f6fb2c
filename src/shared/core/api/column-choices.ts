// What people have chosen for a list's columns. It is stored apart from the declaration and laid over it here.
import * as z from 'zod';
import type { Language } from '../i18n/languages';
import { isFilterable, rangeColumn, type Column } from './columns';
import type { AnyListRoute, Table } from './list';
import { anyText } from './values';

/** Where a table's definition differs from a column's declaration. */
const columnDefinition = z
  .object({
    labels: z.object({ 'zh-CN': z.string(), 'zh-TW': z.string(), en: z.string() }).partial(),
    listed: z.boolean(),
    searchable: z.boolean(),
    exported: z.boolean(),
    dictType: z.string(),
  })
  .partial()
  .extend({ key: z.string() });
export type ColumnDefinition = z.infer<typeof columnDefinition>;

export const pins = ['start', 'none', 'end'] as const;
export type Pin = (typeof pins)[number];
export const columnWidths = { min: 40, max: 1000 };

/** One entry of a layout, whose order is that of the columns. */
export const placedColumn = z.object({
  key: anyText(100),
  visible: z.boolean(),
  width: z.int().min(columnWidths.min).max(columnWidths.max),
  pin: z.enum(pins),
});
export type PlacedColumn = z.infer<typeof placedColumn>;

export const columnChoices = z
  .object({ definition: z.array(columnDefinition), default: z.array(placedColumn), me: z.array(placedColumn) })
  .partial();
export type ColumnChoices = z.infer<typeof columnChoices>;

export const dictionaryLabel = z.object({ value: z.string(), label: z.string(), listClass: z.string() });
export type DictionaryLabel = z.infer<typeof dictionaryLabel>;

export interface ChosenColumn extends Column, Required<ColumnDefinition>, PlacedColumn {
  /** It holds a tree's expand buttons, so it always shows, and first. */
  locked: boolean;
}

export const canSearch = ({ columns }: Table, column: Column) =>
  !!column.search || !!column.pick || isFilterable(column) || column === rangeColumn(columns);
export const canExport = ({ kind }: Column) => kind !== 'image';
export const canHaveDictionary = ({ kind, pick }: Column) => !pick && ['text', 'number', 'choice'].includes(kind);

function define(table: Table, definition: readonly ColumnDefinition[]): ChosenColumn[] {
  const lead = 'parentId' in table.row.shape ? table.columns.find((column) => !column.hidden) : undefined;
  return table.columns.map((column) => {
    const own = definition.find(({ key }) => key === column.key);
    return {
      ...column,
      labels: own?.labels ?? {},
      listed: column === lead || (own?.listed ?? true),
      searchable: canSearch(table, column) && (own?.searchable ?? !!column.search),
      exported: canExport(column) && (own?.exported ?? true),
      dictType: (canHaveDictionary(column) && own?.dictType) || '',
      visible: !column.hidden,
      pin: 'none',
      locked: column === lead,
    };
  });
}

/** A column that the layout does not know follows the one that it followed before. One that is gone is ignored. */
function place(columns: readonly ChosenColumn[], layout: readonly PlacedColumn[] = []): ChosenColumn[] {
  const placed = layout.flatMap((entry) =>
    columns.filter(({ key }) => key === entry.key).map((column) => ({ ...column, ...entry })),
  );
  const indexOf = (column?: Column) => placed.findIndex(({ key }) => key === column?.key);
  for (const [index, column] of columns.entries())
    if (indexOf(column) < 0) placed.splice(indexOf(columns[index - 1]) + 1, 0, column);
  return placed;
}

/** Pinned columns go to their edge, and nothing comes before a tree's first column. */
export function inPinOrder<C extends PlacedColumn & { locked: boolean }>(columns: readonly C[]): C[] {
  const pin: Pin = columns.some((column) => column.visible && column.pin === 'start') ? 'start' : 'none';
  const rank = (column: C) => (column.locked ? -1 : pins.indexOf(column.pin));
  return columns
    .map((column) => (column.locked ? { ...column, visible: true, pin } : column))
    .sort((a, b) => rank(a) - rank(b));
}

/** Every declared column, under the definition, then everyone's layout, then the user's own. At least one is visible. */
export function chooseColumns(table: Table, choices: ColumnChoices = {}): ChosenColumn[] {
  const placed = place(place(define(table, choices.definition ?? []), choices.default), choices.me);
  const columns = inPinOrder(placed.map((column) => ({ ...column, visible: column.visible && column.listed })));
  if (columns.some(({ visible }) => visible)) return columns;
  const last = columns.find(({ listed }) => listed) ?? columns[0];
  return columns.map((column) => (column === last ? { ...column, listed: true, visible: true } : column));
}

/** What an export takes beside its list's filters and sort. */
export const exportChoice = z.object({
  /** `shown` is the caller's table, and `all` is what an import needs. */
  columns: z.enum(['shown', 'all']).optional(),
  /** The keys of columns to leave out. */
  omit: z.array(anyText(100)).max(200).optional(),
});
export type ExportChoice = z.infer<typeof exportChoice>;

/** The columns of the table on the screen. A value in small type under another gets a column beside it. */
function shownAmong(columns: readonly ChosenColumn[], rows: readonly Record<string, unknown>[]) {
  const used = columns.filter(({ key, sparse }) => !sparse || rows.some((row) => row[key]));
  const shown = used.filter(({ visible }) => visible);
  return shown.flatMap((column) => [column, ...used.filter(({ key, visible }) => key === column.below && !visible)]);
}

/**
 * A workbook's columns, which never include one that the definition keeps from exports. Without a choice it leaves out
 * those that someone has hidden, and keeps those that the list hides from the start or the definition does not list.
 */
export function exportedColumns(
  columns: readonly ChosenColumn[],
  choice: ExportChoice,
  rows: readonly Record<string, unknown>[],
): ChosenColumn[] {
  const wanted = {
    shown: () => shownAmong(columns, rows),
    all: () => columns,
    usual: () => columns.filter(({ visible, hidden, listed }) => visible || hidden || !listed),
  }[choice.columns ?? 'usual']();
  const kept = wanted.filter(({ key, exported }) => exported && !choice.omit?.includes(key));
  // Others must not stand in for the columns that were asked for.
  if (choice.columns || choice.omit) return kept;
  const exportable = columns.filter(({ exported }) => exported);
  return [kept, exportable].find(({ length }) => length > 0) ?? columns.filter(canExport);
}

/** The labels that definitions give to fields, by `area.field`. A column that names a record also labels its picker. */
export function relabelledFields(
  lists: readonly AnyListRoute[],
  definitions: Readonly<Record<string, readonly ColumnDefinition[]>>,
  language: Language,
): Record<string, string> {
  const labelsOf = ({ area, table }: AnyListRoute) =>
    table.columns.flatMap(({ key, pick }) => {
      const label = definitions[table.name]?.find((column) => column.key === key)?.labels?.[language];
      const picker = pick?.field ?? key.replace(/Name(s?)$/, 'Id$1');
      return label ? [key, picker].map((field) => [`${area}.${field}`, label] as const) : [];
    });
  // Where two lists of an area disagree, its main one decides.
  const isMain = ({ area, table }: AnyListRoute) => Number(table.title === `${area}.title`);
  const defined = lists.filter(({ table }) => table.name in definitions);
  return Object.fromEntries(defined.sort((a, b) => isMain(a) - isMain(b)).flatMap(labelsOf));
}
