import { Descriptions } from 'antd';
import { type ReactNode } from 'react';
import {
  alarmKinds,
  alarmStatuses,
  confirmStatuses,
  isCall,
  nextAlarmState,
  type AlarmKind,
} from '@shared/alarms/alarm-flow';
import { alarms, type AlarmRow } from '@shared/alarms/alarms';
import { deliveryStatuses, deliveryWays } from '@shared/alarms/deliveries';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { useRead } from '@renderer/api/queries';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { useBulk } from '@renderer/kit/actions/bulk';
import { idIn, useAddress } from '@renderer/kit/address';
import { Drawer } from '@renderer/kit/Drawer';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { History } from '@renderer/kit/History';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { CloseContext, usePage } from '@renderer/kit/page-context';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './alarms.css';

const slotGrid = ({ cabinetId, slotId }: AlarmRow): LinkTarget => ({ to: 'slots', filters: { cabinetId, slotId } });
const cabinet = ({ objectName }: AlarmRow): LinkTarget => ({ to: 'cabinets', filters: { name: objectName } });
const purchaseOrder = ({ objectName }: AlarmRow): LinkTarget => ({
  to: 'purchaseOrders',
  filters: { code: objectName },
});
const calls = (): LinkTarget => ({ to: 'calls' });
const backups = (): LinkTarget => ({ to: 'backups' });

/** The page where each kind is put right. */
const gauges = ({ productId }: AlarmRow): LinkTarget => ({
  to: 'records',
  filters: { view: 'gauges', productId },
  permission: 'cutter:gauge:list',
});

const targets: Record<AlarmKind, (alarm: AlarmRow) => LinkTarget> = {
  lowStock: slotGrid,
  belowMinimum: ({ productId }) => ({ to: 'purchase', filters: { productId, show: 'all' } }),
  toolShort: ({ objectName }) => ({ to: 'productionOrders', filters: { code: objectName } }),
  faultCall: calls,
  materialCall: calls,
  toolCall: calls,
  qualityCall: calls,
  callUnanswered: calls,
  reportRefused: ({ ownerId }) => ({ to: 'output', filters: { operatorId: ownerId } }),
  wrongFill: slotGrid,
  returnFull: ({ cabinetId }) => ({ to: 'returns', filters: { cabinetId } }),
  cabinetOffline: cabinet,
  cabinetFault: cabinet,
  toolOverdue: ({ ownerId, productId }) => ({ to: 'holdings', filters: { holderId: ownerId, productId } }),
  calibrationDue: gauges,
  calibrationMissing: gauges,
  dispatchOverdue: ({ objectName }) => ({ to: 'outsourced', filters: { view: 'all', keyword: objectName } }),
  deliveryOverdue: purchaseOrder,
  orderToApprove: purchaseOrder,
  lifeFall: ({ productId }) => ({ to: 'toolsDue', filters: { productId } }),
  repeatedBreakage: ({ productId }) => ({ to: 'ledger', filters: { productId, wear: 'broken' } }),
  auditFailed: ({ productId }) => ({ to: 'approvals', filters: { productId } }),
  discrepancy: ({ cabinetId }) => ({ to: cabinetId ? 'discrepancies' : 'stockCheck' }),
  channelSecret: () => ({ to: 'messages' }),
  pinsLocked: () => ({ to: 'users' }),
  codeClash: () => ({ to: 'numbering', filters: { view: 'clashes' }, permission: 'system:scanCode:list' }),
  backupFailed: backups,
  noSecondBackup: backups,
  dataNotLocal: backups,
};

const ObjectLink = ({ alarm, children }: { alarm: AlarmRow; children: ReactNode }) => (
  <PageLink {...targets[alarm.kind](alarm)}>{children}</PageLink>
);

function HandleDialog({ alarm }: { alarm: AlarmRow }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={alarms.handle}
      title={t('alarm.handleTitle')}
      lead={alarm.content}
      initial={{ ids: [alarm.id] }}
      fields={(field) => [field.note('result', { hint: t('alarm.handleHint') })]}
    />
  );
}

/** A call for help is answered on its own page, so that its caller sees who is coming. */
const allows = (action: 'handle' | 'confirm') => (alarm: AlarmRow) =>
  !!nextAlarmState(alarm, action) && !(action === 'handle' && isCall(alarm.kind));

function useAlarmActions() {
  const t = useT();
  const { show } = usePage();
  const bulk = useBulk();
  const each = {
    name: ({ kind }: AlarmRow) => t(alarmKinds.label(kind)),
    about: ({ content }: AlarmRow) => content,
    input: ({ id }: AlarmRow) => ({ ids: [id] }),
  };
  return {
    ofOne: (alarm: AlarmRow): MaybeAction[] => [
      allows('handle')(alarm) && {
        label: t('action.handle'),
        permission: alarms.handle.permission,
        run: () => show(<HandleDialog alarm={alarm} />),
      },
      allows('confirm')(alarm) && command(t('action.confirm'), alarms.confirm, { ids: [alarm.id] }),
    ],
    ofTicked: (ticked: readonly AlarmRow[]) => [
      bulk(ticked, {
        ...each,
        label: t('action.handle'),
        route: alarms.handle,
        suits: allows('handle'),
        fields: (field) => [field.note('result', { hint: t('alarm.handleHint') })],
      }),
      bulk(ticked, { ...each, label: t('action.confirm'), route: alarms.confirm, suits: allows('confirm') }),
    ],
  };
}

function timelineOf(alarm: AlarmRow, t: Translate) {
  const [system, byHand] = [t('alarm.system'), alarm.status === 'manual'];
  const steps = [
    { id: 'raised', at: alarm.raisedAt, who: system, whoId: null },
    { id: 'handled', at: byHand ? alarm.handledAt : null, who: alarm.handlerName, note: alarm.result },
    { id: byHand ? 'ended' : 'endedPending', at: alarm.endedAt, who: system, whoId: null },
    { id: 'confirmed', at: alarm.confirmedAt, who: alarm.confirmerName },
  ] as const;
  return steps
    .flatMap(({ at, ...step }) => (at ? [{ ...step, at, what: t(`alarm.event.${step.id}`) }] : []))
    .sort((a, b) => a.at.localeCompare(b.at));
}

function Details({ alarm }: { alarm: Received<typeof alarms.get> }) {
  const t = useT();
  const { kind, product, ownerName, deliveries, takers } = alarm;
  // One name should not lead to two places, so the sentence then takes over the object's link.
  const isNamedBelow = [product, ownerName].includes(alarm.objectName);
  const facts = {
    ...(!isNamedBelow && {
      objectName: <ObjectLink alarm={alarm}>{alarm.objectName || t('alarm.wholeFactory')}</ObjectLink>,
    }),
    ...(product && {
      productName: (
        <RecordLink kind="product" id={alarm.productId}>
          {product}
        </RecordLink>
      ),
    }),
    ...(ownerName && {
      ownerName: (
        <RecordLink kind="person" id={alarm.ownerId}>
          {ownerName}
        </RecordLink>
      ),
    }),
    orgName: alarm.orgName ?? '-',
    status: <StatusTag choices={alarmStatuses} value={alarm.status} />,
    confirmStatus: <StatusTag choices={confirmStatuses} value={alarm.confirmStatus} />,
    lasting: t(alarm.endedAt ? 'alarm.over' : 'alarm.lasts'),
    ...(kind === 'wrongFill' && {
      takers:
        takers.length === 0 ? (
          t('alarm.nobody')
        ) : (
          <div>
            {takers.map((taker) => (
              <div key={taker.holderId}>
                <NameIn row={taker} field="holderName" /> × {taker.quantity}
              </div>
            ))}
          </div>
        ),
    }),
  };
  const items = Object.entries(facts).map(([key, children]) => ({ key, label: t.field('alarm', key), children }));

  return (
    <div className="alarm-details">
      <p>{isNamedBelow ? <ObjectLink alarm={alarm}>{alarm.content}</ObjectLink> : alarm.content}</p>
      <Descriptions column={1} size="small" items={items} />
      <History entries={timelineOf(alarm, t)} />
      <h3>{t('alarm.told')}</h3>
      {deliveries.length === 0 && <p className="muted">{t('alarm.nobodyTold')}</p>}
      <ul className="delivery-lines">
        {deliveries.map(({ id, notifier, personId, way, address, status }) => (
          <li key={id}>
            <span>
              <RecordLink kind="person" id={personId}>
                {notifier}
              </RecordLink>{' '}
              · {t(deliveryWays.label(way))} <span className="muted">{address}</span>
            </span>
            <StatusTag choices={deliveryStatuses} value={status} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function AlarmDrawer({ id, onClose }: { id: number; onClose: () => void }) {
  const t = useT();
  const query = useRead(alarms.get, { id }, { quiet: true });
  const { ofOne } = useAlarmActions();
  const { data } = query;
  return (
    <CloseContext value={onClose}>
      <Drawer
        title={t(data ? alarmKinds.label(data.kind) : 'alarm.title')}
        extra={data && <ActionButtons actions={ofOne(data)} />}
      >
        <Loaded query={query}>{(alarm) => <Details alarm={alarm} />}</Loaded>
      </Drawer>
    </CloseContext>
  );
}

/** `?open=7` shows that alarm, which is where a notification leads. */
export default function AlarmsPage() {
  const t = useT();
  const { ofOne, ofTicked } = useAlarmActions();
  const { params, change } = useAddress();
  const opened = idIn(params, 'open');
  const open = (id?: number) => change({ open: id }, { replace: true });

  return (
    <>
      <ListPage
        source={alarms.list}
        exportRoute={alarms.export}
        emptyHint={t('alarm.empty')}
        bulkActions={ofTicked}
        rowActions={(alarm) => [{ label: t('action.query'), run: () => open(alarm.id) }, ...ofOne(alarm)]}
        cells={{
          content: (alarm) => (
            <ObjectLink alarm={alarm}>
              <span title={alarm.content}>{alarm.content}</span>
            </ObjectLink>
          ),
        }}
      />
      {opened && <AlarmDrawer id={opened} onClose={() => open()} />}
    </>
  );
}
