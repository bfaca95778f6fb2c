import { Button } from 'antd';
import { deliveryStatuses, deliveryWays, type DeliveryRow } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import type { Translate } from '@shared/core/i18n/messages';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

/** Another server may be the one that sends, and it pushes nothing to this window. */
const pollInterval = 3000;

function outcomeOf({ way, status, cause }: DeliveryRow, t: Translate) {
  if (status === 'failed') return cause;
  if (status === 'sent') return t(`recipient.arrived.${way}`);
  return t(way === 'desktop' ? 'delivery.awaitsUser' : 'recipient.testing');
}

/** Follows a test's messages through the outbox. */
export function TestDialog({ notifier, ids }: { notifier: string; ids: number[] }) {
  const t = useT();
  const close = useClose();
  const query = useRead(recipients.testResults, { ids }, { poll: pollInterval });
  return (
    <Dialog
      title={t('recipient.testTitle', { notifier })}
      width={560}
      footer={<Button onClick={close}>{t('recipient.closeTest')}</Button>}
    >
      <Loaded query={query}>
        {(results) => (
          <ul className="delivery-lines" aria-live="polite">
            {results.map((result) => (
              <li key={result.id}>
                <div>
                  <strong>{t(deliveryWays.label(result.way))}</strong> <span className="muted">{result.address}</span>
                  <div>{outcomeOf(result, t)}</div>
                </div>
                <StatusTag choices={deliveryStatuses} value={result.status} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Dialog>
  );
}
