import { Descriptions } from 'antd';
import type { ReactNode } from 'react';
import { approvalKinds } from '@shared/crib/approval-flow';
import { approvalEvents, approvals, type Entry } from '@shared/crib/approvals';
import { returnReasons, toolActions } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { Drawer } from '@renderer/kit/Drawer';
import { formatMoney } from '@renderer/kit/format';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { Cause, Person, Place, Product, Status } from './entry-cells';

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

export function EntryDrawer({ entry }: { entry: Entry }) {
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
