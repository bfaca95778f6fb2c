import { Alert } from 'antd';
import { columnBuilder } from '@shared/core/api/columns';
import type { Received, Sent } from '@shared/core/api/route';
import { oeeDetail } from '@shared/production/oee';
import { useRead } from '@renderer/api/queries';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { Drawer } from '@renderer/kit/Drawer';
import { formatNumber } from '@renderer/kit/format';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { Swatch } from './Swatch';

type Detail = Received<typeof oeeDetail>;

const col = columnBuilder();
const columns = [
  col.text('partName', { width: 120, below: 'operation' }),
  col.text('orderCode', { width: 130 }),
  ...['made', 'good', 'seconds', 'earned'].map((key) => col.number(key, { width: 84 })),
];

const states = ['running', 'setup', 'idle', 'stopped', 'fault'] as const;
const factors = ['availability', 'performance', 'quality', 'oee', 'utilization'] as const;
const asides = ['unknown', 'leftOut', 'downtime', 'extra', 'awaited'] as const;

function Arithmetic({ detail }: { detail: Detail }) {
  const t = useT();
  const { remark, planned, running, setup, awaited, earned, made, good } = detail;
  const hours = (value: number) => t('oee.hours', { hours: formatNumber(value) });
  const ran = awaited > 0 ? `(${hours(running)} − ${hours(awaited)})` : hours(running);
  const sums = {
    availability: `${hours(running)} ÷ ${hours(planned)}`,
    performance: `${remark === 'noCycleTime' ? '?' : hours(earned)} ÷ ${ran}`,
    quality: `${formatNumber(good)} ÷ ${formatNumber(made)}`,
    oee: [detail.availability, detail.performance, detail.quality].map(formatRate).join(' × '),
    utilization: `(${hours(running)} + ${hours(setup)}) ÷ ${hours(planned)}`,
  };
  return (
    <div className="oee-detail">
      {remark && <Alert type={remark === 'noCycleTime' ? 'warning' : 'info'} showIcon title={t(`oee.why.${remark}`)} />}
      <table className="oee-sums">
        <tbody>
          {factors.map((factor) => (
            <tr key={factor} data-factor={factor}>
              <th scope="row">{t(`oee.factor.${factor}`)}</th>
              <td className="muted">{t(`oee.formula.${factor}`)}</td>
              <td>{sums[factor]}</td>
              <td>{detail[factor] === null ? '-' : `= ${formatRate(detail[factor])}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>{t('oee.plannedTime', { hours: formatNumber(planned) })}</h3>
      <ul className="strip-legend">
        {states.map((state) => (
          <li key={state}>
            <Swatch kind={state} />
            {`${t(`oee.kind.${state}`)} ${hours(detail[state])}`}
          </li>
        ))}
      </ul>
      <ul className="oee-asides muted">
        {asides.map(
          (aside) =>
            detail[aside] > 0 && (
              <li key={aside}>{t(`oee.aside.${aside}`, { amount: formatNumber(detail[aside]) })}</li>
            ),
        )}
      </ul>
      {detail.operations.length > 0 && (
        <>
          <h3>{t('oee.pieces')}</h3>
          <PagedTable
            columns={columns.map((column) => ({ ...column, title: t.field('oee', column.key) }))}
            rows={detail.operations}
            cells={{ seconds: ({ seconds }) => seconds ?? <ColourTag colour="orange">{t('oee.missing')}</ColourTag> }}
          />
        </>
      )}
    </div>
  );
}

/** How each figure of a selection comes about. */
export function OeeDrawer({ title, chosen }: { title: string; chosen: Sent<typeof oeeDetail> }) {
  return (
    <Drawer size={800} title={title}>
      <Loaded query={useRead(oeeDetail, chosen)}>{(detail) => <Arithmetic detail={detail} />}</Loaded>
    </Drawer>
  );
}
