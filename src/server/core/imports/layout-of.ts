import { languages } from '@shared/core/i18n/languages';
import type { Reading } from '../context';
import type { Layout, LayoutColumn } from '../excel/layout';
import { columnSettings } from '../lists/column-settings';
import { translators } from '../translate';
import { labelOf, type Importer } from './importer';

const everyTranslator = Object.values(translators);

/** What the reader is to look for: each header and each choice in every language, and as this factory has renamed them. */
export async function layoutOf(reading: Reading, importer: Importer): Promise<Layout> {
  const { list, columns } = importer;
  const settings = await Promise.all(
    languages.map((language) => columnSettings({ ...reading, language }, list.table.name)),
  );
  const definition = settings[0]?.choices.definition ?? [];

  return Object.entries(columns).map(([key, column]): LayoutColumn => {
    const { kind, choices, words = {}, aliases = [] } = column;
    const { labels: ownLabels = {}, dictType = '' } = definition.find((defined) => defined.key === key) ?? {};
    const values = choices?.values ?? [];
    const entries = settings.flatMap(({ dictionaries }) => dictionaries.get(dictType) ?? []);
    return {
      key,
      kind,
      required: column.required ?? column.present ?? false,
      // A form accepts a dash as a required code, so an export may hold one.
      literal: column.literal ?? (kind === 'code' && column.required === true),
      label: labelOf(importer, key, column, reading.t),
      names: [
        ...everyTranslator.flatMap((t) => [labelOf(importer, key, column, t), t.field(list.area, key)]),
        ...Object.values(ownLabels),
      ],
      aliases: [key, ...aliases],
      labels: [
        // A code such as 0 means nothing to whoever types it.
        ...values.filter((value) => !/^\d+$/.test(value)).map((value): [string, string] => [value, value]),
        ...Object.entries(words),
        ...values.flatMap((value) =>
          everyTranslator.map((t): [string, string] => [choices ? t(choices.label(value)) : '', value]),
        ),
        ...entries.map(({ label, value }): [string, string | number] => [
          label,
          kind === 'whole' ? Number(value) : value,
        ]),
      ],
      choices: values.map((value) => choices && reading.t(choices.label(value))).join(', '),
    };
  });
}
