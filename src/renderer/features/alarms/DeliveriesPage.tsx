import { deliveries, canSendAgain, deliveryWays } from '@shared/alarms/deliveries';
import { command } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import './alarms.css';

export default function DeliveriesPage() {
  const t = useT();
  const bulk = useBulk();
  const label = t('action.retry');
  return (
    <ListPage
      source={deliveries.list}
      exportRoute={deliveries.export}
      emptyHint={t('delivery.empty')}
      bulkActions={(ticked) => [
        bulk(ticked, {
          label,
          route: deliveries.retry,
          suits: canSendAgain,
          name: ({ notifier, way }) => `${notifier} · ${t(deliveryWays.label(way))}`,
          about: ({ content }) => content,
          input: ({ id }) => ({ ids: [id] }),
        }),
      ]}
      rowActions={(row) => [
        canSendAgain(row) &&
          command(label, deliveries.retry, { ids: [row.id] }, { success: t('delivery.queued', { total: 1 }) }),
      ]}
      cells={{
        notifier: ({ notifier, personId, address }) => (
          <RecordLink kind="person" id={personId}>
            <span title={address}>{notifier}</span>
          </RecordLink>
        ),
        content({ alarmId, content }) {
          const text = <span title={content}>{content}</span>;
          if (!alarmId) return text;
          return (
            <PageLink to="alarms" filters={{ open: alarmId }}>
              {text}
            </PageLink>
          );
        },
        cause: ({ cause, retryAt, way, status }) => (
          <div className="delivery-cause">
            {cause || (
              <span className="muted">
                {way === 'desktop' && status === 'waiting' ? t('delivery.awaitsUser') : '-'}
              </span>
            )}
            {cause && retryAt && <div className="muted">{t('delivery.retryAt', { at: retryAt })}</div>}
          </div>
        ),
      }}
    />
  );
}
