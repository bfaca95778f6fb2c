import { Image } from 'antd';
import type { Column } from '@shared/api/columns';
import { useT } from '../../state/i18n';
import { formatMoney, formatNumber } from '../format';
import { ColourTag, StatusTag } from '../StatusTag';

/** A value as its column's kind shows it. */
export function Cell({ column: { kind, choices }, value }: { column: Column; value: unknown }) {
  const t = useT();
  if (typeof value === 'boolean')
    return <ColourTag colour={value ? 'green' : 'default'}>{t(value ? 'common.yes' : 'common.no')}</ColourTag>;
  if ((typeof value !== 'string' && typeof value !== 'number') || value === '') return <span className="muted">-</span>;
  if (choices) return <StatusTag choices={choices} value={String(value)} />;
  if (kind === 'image')
    return (
      <Image src={String(value)} alt={t('kit.picture')} height={24} style={{ maxWidth: 52, objectFit: 'contain' }} />
    );
  if (typeof value === 'number') return kind === 'money' ? formatMoney(value) : formatNumber(value);
  return <span title={value}>{value}</span>;
}
