import { Image } from 'antd';
import { memo } from 'react';
import type { DictionaryLabel } from '@shared/core/api/column-choices';
import { tagStyles } from '@shared/system/dictionaries';
import { useT } from '../../state/i18n';
import { formatFigure } from '../format';
import { NameIn } from '../RecordLink';
import { ColourTag, StatusTag } from '../StatusTag';
import type { TitledColumn } from './use-columns';

/** An entry with no style of its own is plain text. */
export function DictionaryTag({ label, listClass }: Omit<DictionaryLabel, 'value'>) {
  const style = tagStyles.values.find((value) => value === listClass && value !== 'default');
  return <span title={label}>{style ? <ColourTag colour={tagStyles.colour(style)}>{label}</ColourTag> : label}</span>;
}

interface Props {
  column: Omit<TitledColumn, 'title'>;
  value: unknown;
}

/** A value as its column's kind shows it. */
export const Cell = memo(({ column: { kind, choices, dictionary }, value }: Props) => {
  const t = useT();
  if (typeof value === 'boolean')
    return <ColourTag colour={value ? 'green' : 'default'}>{t(value ? 'common.yes' : 'common.no')}</ColourTag>;
  if ((typeof value !== 'string' && typeof value !== 'number') || value === '') return <span className="muted">-</span>;
  const entry = dictionary?.find((candidate) => candidate.value === String(value));
  if (entry) return <DictionaryTag {...entry} />;
  if (choices) return <StatusTag choices={choices} value={String(value)} />;
  if (kind === 'image')
    return (
      <Image src={String(value)} alt={t('kit.picture')} height={24} style={{ maxWidth: 52, objectFit: 'contain' }} />
    );
  if (typeof value === 'number') return formatFigure(kind, value);
  return <span title={value}>{value}</span>;
});

/** A row's value in one column. The name of a record that has a page links there. */
export function RowCell({ column, row }: { column: Props['column']; row: object }) {
  const values = row as Record<string, unknown>;
  return (
    <NameIn row={values} field={column.key}>
      <Cell column={column} value={values[column.key]} />
    </NameIn>
  );
}

/** A second, small line in a cell. */
export const Below = ({ value }: { value: unknown }) =>
  typeof value === 'string' &&
  value !== '' && (
    <small className="cell-below muted" title={value}>
      {value}
    </small>
  );
