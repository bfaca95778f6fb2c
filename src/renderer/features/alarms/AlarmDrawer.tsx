import { Descriptions } from 'antd';
import type { Received } from '@shared/core/api/route';
import { alarmKinds, alarmStatuses, confirmStatuses } from '@shared/alarms/alarm-flow';
import { alarms, type AlarmRow } from '@shared/alarms/alarms';
import { deliveryStatuses, deliveryWays } from '@shared/alarms/deliveries';
import type { Translate } from '@shared/core/i18n/messages';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { CloseContext } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useAlarmActions } from './alarm-actions';
import { ObjectLink } from './ObjectLink';
import './alarms.css';

function timelineOf(alarm: AlarmRow, t: Translate) {
  const [system, byHand] = [t('alarm.system'), alarm.status === 'manual'];
  const steps = [
    { id: 'raised', at: alarm.raisedAt, who: system },
    { id: 'handled', at: byHand ? alarm.handledAt : null, who: alarm.handlerName, note: alarm.result },
    { id: byHand ? 'ended' : 'endedPending', at: alarm.endedAt, who: system },
    { id: 'confirmed', at: alarm.confirmedAt, who: alarm.confirmerName },
  ] as const;
  return steps
    .flatMap(({ at, ...step }) => (at ? [{ ...step, at, what: t(`alarm.event.${step.id}`) }] : []))
    .sort((a, b) => a.at.localeCompare(b.at));
}

function Details({ alarm }: { alarm: Received<typeof alarms.get> }) {
  const t = useT();
  const { kind, deliveries, takers } = alarm;
  const facts = {
    objectName: <ObjectLink alarm={alarm}>{alarm.objectName || t('alarm.wholeFactory')}</ObjectLink>,
    orgName: alarm.orgName ?? '-',
    status: <StatusTag choices={alarmStatuses} value={alarm.status} />,
    confirmStatus: <StatusTag choices={confirmStatuses} value={alarm.confirmStatus} />,
    lasting: t(alarm.endedAt ? 'alarm.over' : 'alarm.lasts'),
    ...(kind === 'wrongFill' && {
      takers:
        takers.map(({ holderName, quantity }) => `${holderName} × ${quantity}`).join(t('common.separator')) ||
        t('alarm.nobody'),
    }),
  };
  const items = Object.entries(facts).map(([key, children]) => ({ key, label: t.field('alarm', key), children }));

  return (
    <div className="alarm-details">
      <p>{alarm.content}</p>
      <Descriptions column={1} size="small" items={items} />
      <History entries={timelineOf(alarm, t)} />
      <h3>{t('alarm.told')}</h3>
      {deliveries.length === 0 && <p className="muted">{t('alarm.nobodyTold')}</p>}
      <ul className="delivery-lines">
        {deliveries.map(({ id, notifier, way, address, status }) => (
          <li key={id}>
            <span>
              {notifier} · {t(deliveryWays.label(way))} <span className="muted">{address}</span>
            </span>
            <StatusTag choices={deliveryStatuses} value={status} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function AlarmDrawer({ id, onClose }: { id: number; onClose: () => void }) {
  const t = useT();
  const query = useRead(alarms.get, { id }, { quiet: true });
  const actionsFor = useAlarmActions();
  const { data } = query;
  return (
    <CloseContext value={onClose}>
      <Drawer
        title={t(data ? alarmKinds.label(data.kind) : 'alarm.title')}
        extra={data && <ActionButtons actions={actionsFor([data]).filter(({ disabled }) => !disabled)} />}
      >
        <Loaded query={query}>{(alarm) => <Details alarm={alarm} />}</Loaded>
      </Drawer>
    </CloseContext>
  );
}
