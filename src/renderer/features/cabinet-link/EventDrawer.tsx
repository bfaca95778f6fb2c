import { Descriptions, Typography } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import { eventStatuses, eventTypes, type cabinetEvents, type Discrepancy } from '@shared/cabinet-link/cabinet-events';
import { Drawer } from '@renderer/kit/Drawer';
import { NameIn } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

type Shown = ReceivedRow<typeof cabinetEvents.list> &
  Partial<Pick<Discrepancy, 'resolverName' | 'resolvedAt' | 'note'>>;

export function EventDrawer({ event }: { event: Shown }) {
  const t = useT();
  const { slotName, personName, quantity, cause, occurredAt, receivedAt, resolverName, resolvedAt, note } = event;
  const facts = {
    status: <StatusTag choices={eventStatuses} value={event.status} />,
    slotName,
    personName: personName && <NameIn row={event} field="personName" />,
    quantity,
    cause,
    occurredAt,
    receivedAt,
    resolverName: resolverName && <NameIn row={event} field="resolverName" />,
    resolvedAt,
    note,
    seq: event.seq && `${event.stream} · ${event.seq}`,
    message: event.message && (
      <Typography.Text code copyable style={{ wordBreak: 'break-word' }}>
        {event.message}
      </Typography.Text>
    ),
  };
  const items = Object.entries(facts)
    .filter(([, value]) => value != null && value !== '')
    .map(([key, children]) => ({ key, label: t.field('cabinetEvent', key), children }));
  return (
    <Drawer title={`${event.cabinetName} · ${t(eventTypes.label(event.type))}`}>
      <Descriptions column={1} size="small" items={items} />
    </Drawer>
  );
}
