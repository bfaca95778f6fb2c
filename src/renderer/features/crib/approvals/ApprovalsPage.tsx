import { Descriptions } from 'antd';
import type { ReactNode } from 'react';
import {
  approvalEvents,
  approvalKinds,
  approvals,
  approvalStatuses,
  revisions,
  type Entry,
} from '@shared/crib/approvals';
import { returnReasons, toolActions } from '@shared/stock/tool-flow';
import { wears } from '@shared/stock/wear';
import { useRead } from '@renderer/api/queries';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { Drawer } from '@renderer/kit/Drawer';
import { formatMoney } from '@renderer/kit/format';
import { History } from '@renderer/kit/History';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PlaceName } from '@renderer/features/stock/ledger/PlaceName';
import { ApproveDialog, FailDialog, LoseReturnDialog, PassDialog, RejectDialog } from './entry-dialogs';
import { awaitsApproval, awaitsAudit, useTickedEntries } from './ticked-entries';
import './approvals.css';

interface Props {
  entry: Entry;
}

function Status({ entry: { status, open, own, revision } }: Props) {
  const t = useT();
  const remark = own ? t('approval.yours') : status === 'rejected' && t('approval.stillOpen');
  return (
    <>
      <StatusTag choices={approvalStatuses} value={status} />
      {open && remark && <small className="entry-line muted">{remark}</small>}
      {revision && (
        <small className="entry-line">
          <StatusTag choices={revisions} value={revision} />
        </small>
      )}
    </>
  );
}

function Product({ entry: { productId, productName, specification, brandName, code } }: Props) {
  const below = [specification, brandName, code].filter(Boolean).join(' · ');
  return (
    <span title={`${productName} ${below}`}>
      <RecordLink kind="product" id={productId}>
        {productName}
      </RecordLink>
      <small className="entry-line muted">{below}</small>
    </span>
  );
}

function Person({ entry: { personId, personName, failedAudits, kind, open } }: Props) {
  const t = useT();
  if (!personId) return personName || <span className="muted">-</span>;
  return (
    <>
      <RecordLink kind="person" id={personId}>
        {personName}
      </RecordLink>
      {open && failedAudits > 0 && (kind === 'return' || kind === 'loss') && (
        <small className="entry-line">
          <span className="entry-warning">{t('approval.flagged', { total: failedAudits })}</span>
        </small>
      )}
    </>
  );
}

/** A return's reason, a difference's count, or what happened to a lost tool. Below it, what the decider said. */
function Cause({ entry: { reason, wear, countCode, note, decisionNote } }: Props) {
  const t = useT();
  return (
    <span title={[note, decisionNote].filter(Boolean).join('\n')}>
      {reason && <StatusTag choices={returnReasons} value={reason} />}
      {wear && <small className="cell-below">{t(wears.label(wear))}</small>}
      {countCode && (
        <PageLink to="counts" filters={{ code: countCode }}>
          {countCode}
        </PageLink>
      )}
      {!reason && !countCode && note}
      {decisionNote && <small className="entry-line muted">{decisionNote}</small>}
    </span>
  );
}

function Time({ entry: { at } }: Props) {
  const [date, time] = at.split(' ');
  return (
    <>
      {date}
      <small className="entry-line muted">{time}</small>
    </>
  );
}

function Place({ entry: { place, placeId, placeName } }: Props) {
  const name = <PlaceName kind={place} id={placeId} name={placeName} wraps />;
  if (place !== 'storeroom') return name;
  return (
    <PageLink to="stores" filters={{ placeId }}>
      {name}
    </PageLink>
  );
}

const Codes = ({ codes }: { codes: readonly string[] }) => (
  <div className="entry-codes">
    {codes.map((code) => (
      <span key={code}>
        <PageLink to="records" filters={{ code }}>
          {code}
        </PageLink>
      </span>
    ))}
  </div>
);

function EntryDrawer({ entry }: { entry: Entry }) {
  const t = useT();
  const fact = (key: string, children: ReactNode) => ({ key, label: t.field('approval', key), children });
  return (
    <Drawer title={t(approvalKinds.label(entry.kind))} extra={<Status entry={entry} />}>
      <Loaded query={useRead(approvals.details, { key: entry.key })}>
        {({ codes, line, history }) => (
          <>
            <Descriptions
              bordered
              size="small"
              column={1}
              styles={{ label: { width: 130 } }}
              items={[
                fact('productName', <Product entry={entry} />),
                fact('quantity', entry.quantity),
                ...(line ? [fact('book', line.book), fact('counted', line.counted)] : []),
                fact('value', formatMoney(entry.value)),
                fact('personName', <Person entry={entry} />),
                fact('placeName', <Place entry={entry} />),
                fact('reason', <Cause entry={entry} />),
                ...(codes.length > 0 ? [fact('codes', <Codes codes={codes} />)] : []),
              ]}
            />
            <History
              entries={history.map(({ event, quantity, reason, action, ...step }, id) => ({
                ...step,
                id,
                what: [
                  action && t(approvalEvents.label(event)),
                  `${t(action ? toolActions.label(action) : approvalEvents.label(event))} × ${quantity}`,
                  reason && t(returnReasons.label(reason)),
                ]
                  .filter(Boolean)
                  .join(' · '),
              }))}
            />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}

function useEntryActions() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();

  const deciding = (name: 'pass' | 'fail' | 'approve' | 'reject', dialog: ReactNode): Action => ({
    label: t(`approval.${name}`),
    permission: approvals[name].permission,
    run: () => show(dialog),
  });

  return (entry: Entry): MaybeAction[] => [
    awaitsAudit(entry) && deciding('pass', <PassDialog entry={entry} />),
    awaitsAudit(entry) && deciding('fail', <FailDialog entry={entry} />),
    awaitsApproval(entry) && deciding('approve', <ApproveDialog entry={entry} />),
    awaitsApproval(entry) && deciding('reject', <RejectDialog entry={entry} />),
    entry.open &&
      entry.status === 'rejected' &&
      can('cutter:tool:onBehalf') && {
        label: t('action.lose'),
        permission: approvals.lose.permission,
        run: () => show(<LoseReturnDialog entry={entry} />),
      },
    { label: t('action.query'), run: () => show(<EntryDrawer entry={entry} />) },
  ];
}

export default function ApprovalsPage() {
  const t = useT();
  const ofRow = useEntryActions();
  const ofTicked = useTickedEntries();
  return (
    <ListPage
      source={approvals.list}
      exportRoute={approvals.export}
      rowActions={ofRow}
      bulkActions={ofTicked}
      cells={{
        status: (entry) => <Status entry={entry} />,
        productName: (entry) => <Product entry={entry} />,
        personName: (entry) => <Person entry={entry} />,
        reason: (entry) => <Cause entry={entry} />,
        at: (entry) => <Time entry={entry} />,
        placeName: (entry) => <Place entry={entry} />,
      }}
      emptyHint={t('approval.empty')}
    />
  );
}
