import type { ProposalRow } from '@shared/purchasing/proposal';
import { coverDays, jobMarginDays, safetyFactor } from '@shared/purchasing/reorder';
import { Drawer } from '@renderer/kit/Drawer';
import { formatNumber } from '@renderer/kit/format';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { comingOf, nameOf } from './choices';

type Figure =
  | 'dailyUse'
  | 'leadUse'
  | 'safetyStock'
  | 'minStock'
  | 'extraNeed'
  | 'reorderPoint'
  | 'target'
  | 'inStock'
  | 'atGrinder'
  | 'onOrder'
  | 'drafted'
  | 'lacking'
  | 'quantity';

/** Every step from a product's use to its packs. Steps that add nothing are left out. */
export function Arithmetic({ row }: { row: ProposalRow }) {
  const t = useT();
  const { productId, used, days, usedRecently, recentDays, dailyUse, leadDays, weeklySpread, jobNeed } = row;
  const { target, lacking, packs, packSize, extraNeed, reorderPoint, minStock, leadUse, safetyStock } = row;
  const expected = row.inStock + row.atGrinder + comingOf(row);
  const orders: LinkTarget = { to: 'purchaseOrders', filters: { productId, unfinished: true } };

  const step = (figure: Figure, how = '', link?: LinkTarget) => (
    <tr className={figure === 'reorderPoint' || figure === 'quantity' ? 'proposal-result' : undefined}>
      <th scope="row">{t(`purchase.field.${figure}`)}</th>
      <td>{link ? <PageLink {...link}>{formatNumber(row[figure])}</PageLink> : formatNumber(row[figure])}</td>
      <td className="muted">{how}</td>
    </tr>
  );
  const usual = minStock >= leadUse + safetyStock ? `${minStock}` : `${leadUse} + ${safetyStock}`;
  const useHow = t(dailyUse > 0 ? 'purchase.how.dailyUse' : 'purchase.how.oneOff', {
    used,
    days,
    usedRecently,
    recentDays,
  });
  const jobsHow = t('purchase.how.extraNeed', { jobNeed, days: leadDays + jobMarginDays, usual: jobNeed - extraNeed });
  return (
    <Drawer title={nameOf(row)} size={640}>
      <p>{row.why}</p>
      <table className="proposal-steps">
        <tbody>
          {used > 0 && step('dailyUse', useHow)}
          {dailyUse > 0 && step('leadUse', t('purchase.how.leadUse', { dailyUse, leadDays }))}
          {dailyUse > 0 && step('safetyStock', t('purchase.how.safetyStock', { safetyFactor, weeklySpread, leadDays }))}
          {minStock > 0 && step('minStock', t('purchase.how.minStock'))}
          {jobNeed > 0 && step('extraNeed', jobsHow)}
          {step('reorderPoint', extraNeed > 0 ? `${usual} + ${extraNeed}` : usual === `${reorderPoint}` ? '' : usual)}
          {step('inStock', t('purchase.how.inStock'), { to: 'productStock', filters: { productId } })}
          {row.atGrinder > 0 && step('atGrinder')}
          {row.onOrder > 0 && step('onOrder', '', orders)}
          {row.drafted > 0 && step('drafted', t('purchase.how.drafted'), orders)}
          {lacking > 0 && target > reorderPoint && step('target', t('purchase.how.target', { coverDays }))}
          {lacking > 0 && step('lacking', `${target} − ${expected}`)}
          {step('quantity', packs > 0 && packSize > 1 ? t('purchase.how.quantity', { packs, packSize }) : '')}
        </tbody>
      </table>
      {row.runsOutOn && <p>{t('purchase.how.runsOutOn', { date: row.runsOutOn })}</p>}
    </Drawer>
  );
}
