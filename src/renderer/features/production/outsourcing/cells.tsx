import type { Outcomes } from '@shared/production/dispatching';
import { dispatchStates, seePrices, type DispatchRow, type ReturnRow } from '@shared/production/outsourcing';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { LotLink } from '../lots/cells';

export const DispatchTraceLink = ({ code }: { code: string }) => (
  <PageLink to="trace" filters={{ dispatch: code }}>
    {code}
  </PageLink>
);

export const DispatchLink = ({ code }: { code: string }) => (
  <PageLink to="outsourced" filters={{ view: 'all', keyword: code }}>
    {code}
  </PageLink>
);

const moneyColumns = ['price', 'amount'];

/** The columns to leave out for someone who may see no prices. */
export const useHiddenMoney = () => (useCan()(seePrices) ? undefined : moneyColumns);

const dayOf = (time: string) => <span title={time}>{time.slice(0, 10)}</span>;

function DaysOverdue({ days }: { days: number }) {
  const t = useT();
  return days > 0 ? (
    <ColourTag colour="red">{t('outsource.daysOverdue', { days })}</ColourTag>
  ) : (
    <span className="muted">-</span>
  );
}

export const dispatchCells = {
  code: ({ code }: DispatchRow) => <DispatchTraceLink code={code} />,
  sentAt: ({ sentAt }: Pick<DispatchRow, 'sentAt'>) => dayOf(sentAt),
  daysOverdue: ({ daysOverdue }: DispatchRow) => <DaysOverdue days={daysOverdue} />,
  state: ({ state, voidReason, promisedOn }: DispatchRow) => (
    <span title={voidReason || promisedOn}>
      <StatusTag choices={dispatchStates} value={state} />
    </span>
  ),
};

const pieces = (name: keyof Outcomes) =>
  function cell(row: ReturnRow) {
    return row.voided ? <s className="muted">{formatNumber(row[name])}</s> : formatNumber(row[name]);
  };

function ReturnedAt({ row: { returnedAt, voided, voidReason } }: { row: ReturnRow }) {
  const t = useT();
  if (!voided) return dayOf(returnedAt);
  return (
    <span title={`${returnedAt} · ${voidReason}`}>
      <ColourTag colour="default">{t('lot.voided')}</ColourTag>
    </span>
  );
}

export const returnCells = {
  returnedAt: (row: ReturnRow) => <ReturnedAt row={row} />,
  code: ({ code }: ReturnRow) => <DispatchLink code={code} />,
  lotCode: ({ lotCode }: ReturnRow) => lotCode && <LotLink code={lotCode} />,
  good: pieces('good'),
  scrap: pieces('scrap'),
  lost: pieces('lost'),
  unworked: pieces('unworked'),
};
