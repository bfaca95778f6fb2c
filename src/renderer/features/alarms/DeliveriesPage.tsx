import { deliveries, canSendAgain, type DeliveryRow } from '@shared/alarms/deliveries';
import { command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import './alarms.css';

export default function DeliveriesPage() {
  const t = useT();

  function sendAgain(rows: readonly DeliveryRow[]) {
    const ids = rows.filter(canSendAgain).map(({ id }) => id);
    const options = { disabled: ids.length === 0, success: t('delivery.queued', { total: ids.length }) };
    return command(t('action.retry'), deliveries.retry, { ids }, options);
  }

  return (
    <ListPage
      source={deliveries.list}
      exportRoute={deliveries.export}
      emptyHint={t('delivery.empty')}
      bulkActions={(rows) => [sendAgain(rows)]}
      rowActions={(row) => [canSendAgain(row) && sendAgain([row])]}
      cells={{
        notifier: ({ notifier, address }) => <span title={address}>{notifier}</span>,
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
