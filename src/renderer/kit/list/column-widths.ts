import type { Translate } from '@shared/core/i18n/messages';
import type { Action } from '../actions/action';
import { splitRowActions } from '../actions/RowActions';
import { textWidth } from './text-width';
import type { TitledColumn } from './use-columns';

type Font = Parameters<typeof textWidth>[1];

export const cellPadding = 22;

/** A tree's rows at every depth. */
export const withChildren = <Row extends object>(rows: readonly Row[]): Row[] =>
  rows.flatMap((row) => [row, ...withChildren((row as { children?: Row[] | null }).children ?? [])]);

/** The declared width, or more where the header or a tag would be cut in this language, and how far it may yield. */
export function columnWidth(
  { key, width, title, choices, sized }: TitledColumn,
  values: readonly unknown[],
  sortable: boolean,
  font: Font,
  t: Translate,
) {
  const labels =
    choices?.values
      .filter((code) => values.some((value) => String(value) === code))
      .map((code) => t(choices.label(code))) ?? [];
  const tags = labels.map((label) => textWidth(label, { ...font, fontSize: 12 }) + 18);
  const least = cellPadding + Math.max(textWidth(title, font, 600) + (sortable ? 18 : 0), ...tags);
  return { key, width: Math.max(width, least), least: sized ? Math.max(width, least) : least };
}

/** Enough for the row with the most actions. */
export function actionsWidth(actionsByRow: readonly Action[][], font: Font, t: Translate) {
  const widths = actionsByRow.map(splitRowActions).map(({ shown, more }) => {
    return shown.reduce(
      (sum, { label }) => sum + textWidth(label, font) + 14,
      more.length > 0 ? textWidth(t('kit.more'), font) + 36 : 0,
    );
  });
  return cellPadding + Math.max(textWidth(t('kit.actions'), font, 600), ...widths);
}
