import { PrinterOutlined } from '@ant-design/icons';
import { Segmented } from 'antd';
import { useNavigate } from 'react-router-dom';
import { travellers } from '@shared/crib/travellers';
import { kits, mostPickLists, usualHours } from '@shared/tooling/kits';
import { shortTime } from '@renderer/features/production/plans/wall-time';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useTotal } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { addressOf } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { PickLists } from './PickLists';
import './kits.css';

const overWeekend = 3 * 24;
const periods = [8, usualHours, overWeekend, 7 * 24];

export default function StartingPage() {
  const t = useT();
  const { show } = usePage();
  const navigate = useNavigate();
  const { params, change } = useAddress();
  // Before a day off, the next jobs are further away.
  const isQuiet = useTotal(kits.starting, { hours: usualHours }) === 0;
  const hours = choiceIn(params, 'within', periods) ?? (isQuiet ? overWeekend : usualHours);
  const pickLists = (jobs: readonly { id: number }[]) => ({
    label: t('toolKit.pickList'),
    run: () => show(<PickLists ids={jobs.map(({ id }) => id)} />),
  });
  return (
    <ListPage
      source={kits.starting}
      exportRoute={kits.exportStarting}
      fixed={{ hours }}
      note={
        <Segmented
          aria-label={t('toolKit.field.hours')}
          value={hours}
          options={periods.map((value) => ({
            value,
            label: value > 24 ? t('toolKit.days', { days: value / 24 }) : t('toolKit.hours', { hours: value }),
          }))}
          onChange={(within) => change({ within })}
        />
      }
      cells={{
        startAt: ({ startAt, started }) => (
          <>
            <span title={startAt}>{shortTime(startAt)}</span>
            {started && <small className="cell-below kit-warning">{t('toolKit.field.started')}</small>}
          </>
        ),
        shortOf: ({ shortOf }) => <div className="kit-words kit-warning">{shortOf}</div>,
      }}
      rowActions={({ id: planId, orderId, orderCode, operatorId: userId, state }) =>
        state === 'issued'
          ? []
          : [
              {
                label: t('toolKit.issue'),
                permission: travellers.kit,
                run: () => navigate(addressOf('counter', { orderId, orderCode, planId, userId })),
              },
              pickLists([{ id: planId }]),
            ]
      }
      bulkActions={(ticked) => [
        {
          ...pickLists(ticked),
          icon: <PrinterOutlined />,
          disabled: ticked.length === 0 || ticked.length > mostPickLists,
        },
      ]}
      emptyHint={t('toolKit.noneStarting')}
    />
  );
}
