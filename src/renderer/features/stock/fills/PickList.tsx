import { productTitle } from '@shared/catalogue/products';
import { sortKey } from '@shared/core/search-text';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';

interface Source {
  storeroomName: string | null;
  bins: string;
}

/** Storeroom by storeroom, along the shelves. What has no bin, and then what no storeroom has, comes last. */
export function inWalkingOrder<Line extends Source>(lines: readonly Line[]) {
  const keyOf = ({ storeroomName, bins }: Line) =>
    [storeroomName ?? '', bins].map((name) => (name ? `0${sortKey(name)}` : '1')).join('\n');
  return lines.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

interface Line extends Source {
  id: number;
  productName: string;
  specification: string;
  brandName: string;
  cabinetName: string;
  position: string;
  /** What the slot needs. */
  wanted: number;
  /** What the storeroom has for it. */
  stored: number;
}

/** What to fetch from the shelves for some slots. `total` is how many lines there would be without a limit. */
export function PickList({ lines, total }: { lines: readonly Line[]; total: number }) {
  const t = useT();
  const titles = [
    t('field.storeroomName'),
    t('field.bins'),
    t('field.productName'),
    t('field.slotId'),
    t('plan.pick.wanted'),
    t('plan.pick.stored'),
    t('plan.pick.picked'),
  ];
  return (
    <PrintDialog
      title={t('workOrder.pickList')}
      controls={total > lines.length && t('plan.pick.onlyFirst', { total, count: lines.length })}
    >
      <h2>{t('workOrder.pickList')}</h2>
      <table>
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title} style={{ whiteSpace: 'nowrap' }}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {inWalkingOrder(lines).map((line) => (
            <tr key={line.id}>
              <td>{line.storeroomName ?? '-'}</td>
              <td style={{ minWidth: '24mm' }}>
                <b>{line.bins}</b>
              </td>
              <td>{productTitle(line)}</td>
              <td>{`${line.cabinetName} ${line.position}`}</td>
              <td>{line.wanted}</td>
              <td>{line.stored}</td>
              <td />
            </tr>
          ))}
        </tbody>
      </table>
    </PrintDialog>
  );
}
