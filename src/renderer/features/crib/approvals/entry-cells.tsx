import { approvalStatuses, revisions } from '@shared/crib/approval-flow';
import type { Entry } from '@shared/crib/approvals';
import { returnReasons } from '@shared/stock/tool-flow';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './approvals.css';

interface Props {
  entry: Entry;
}

export function Status({ entry: { status, open, own, revision } }: Props) {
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

export function Product({ entry: { productId, productName, specification, code } }: Props) {
  const below = [specification, code].filter(Boolean).join(' · ');
  return (
    <span title={`${productName} ${below}`}>
      <PageLink to="ledger" filters={{ productId }}>
        {productName}
      </PageLink>
      <small className="entry-line muted">{below}</small>
    </span>
  );
}

export function Person({ entry: { personId, personName, failedAudits, kind, open } }: Props) {
  const t = useT();
  if (!personId) return personName || <span className="muted">-</span>;
  return (
    <>
      <PageLink to="ledger" filters={{ holderId: personId }}>
        {personName}
      </PageLink>
      {open && failedAudits > 0 && (kind === 'return' || kind === 'loss') && (
        <small className="entry-line">
          <ColourTag colour="red">{t('approval.flagged', { total: failedAudits })}</ColourTag>
        </small>
      )}
    </>
  );
}

/** A return's reason, a difference's count, or what happened to a lost tool. Below it, what the decider said. */
export function Cause({ entry: { reason, countCode, note, decisionNote } }: Props) {
  return (
    <span title={[note, decisionNote].filter(Boolean).join('\n')}>
      {reason && <StatusTag choices={returnReasons} value={reason} />}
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

export function Time({ entry: { at } }: Props) {
  const [date, time] = at.split(' ');
  return (
    <>
      {date}
      <small className="entry-line muted">{time}</small>
    </>
  );
}

export function Place({ entry: { place, placeId, placeName } }: Props) {
  const name = (
    <span className="entry-place" title={placeName}>
      {placeName}
    </span>
  );
  if (place !== 'storeroom') return name;
  return (
    <PageLink to="stores" filters={{ placeId }}>
      {name}
    </PageLink>
  );
}
