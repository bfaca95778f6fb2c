import { CheckOutlined, UndoOutlined } from '@ant-design/icons';
import { Alert, Flex } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Received } from '@shared/core/api/route';
import { backups, lostBookings, reviewedKinds } from '@shared/system/backups';
import { submit } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';

type Restore = NonNullable<Received<typeof backups.state>['lastRestore']>;

/** Whom a restore let in as of the backup. It stays until someone has looked. */
export function AccessReview({ review }: { review: NonNullable<Restore['review']> }) {
  const t = useT();
  const done = {
    label: t('backup.review.done'),
    icon: <CheckOutlined />,
    permission: backups.reviewed.permission,
    run: () => submit(backups.reviewed, {}),
  };
  const description = (
    <Flex vertical gap={8}>
      {t('backup.review.steps')}
      <div style={{ maxHeight: 132, overflowY: 'auto' }} tabIndex={0}>
        {reviewedKinds
          .filter((kind) => review[kind].length > 0)
          .map((kind) => (
            <div key={kind}>{t(`backup.review.${kind}`, { names: review[kind].join(t('common.separator')) })}</div>
          ))}
      </div>
      <ActionButtons actions={[done]} />
    </Flex>
  );
  return <Alert type="warning" showIcon title={t('backup.review.title')} description={description} />;
}

/** People copy from this list, so its texts wrap instead of being cut off. */
const wrappedCells = Object.fromEntries(
  (['happenedAt', 'what', 'subject', 'details', 'fromName', 'toName', 'personName'] as const).map((key) => [
    key,
    (row: ReceivedRow<typeof lostBookings.list>) => <div style={{ whiteSpace: 'normal' }}>{row[key] || '-'}</div>,
  ]),
);

export function LostBookings({ restore: { at, backupAt, bookingsListed } }: { restore: Restore }) {
  const t = useT();
  const times = { at: at.slice(0, -3), backupAt: backupAt.slice(0, -3) };
  return (
    <ListPage
      source={lostBookings.list}
      exportRoute={lostBookings.export}
      note={t(bookingsListed ? 'backup.lost.note' : 'backup.lost.partial', times)}
      emptyHint={t(bookingsListed ? 'backup.lost.none' : 'backup.lost.unknown', times)}
      cells={wrappedCells}
      bulkActions={(rows) =>
        [true, false].map((entered) => ({
          label: t(entered ? 'backup.lost.tick' : 'backup.lost.untick'),
          icon: entered ? <CheckOutlined /> : <UndoOutlined />,
          permission: lostBookings.tick.permission,
          run: () => submit(lostBookings.tick, { ids: rows.map(({ id }) => id), entered }),
        }))
      }
    />
  );
}
