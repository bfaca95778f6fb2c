import { Flex } from 'antd';
import type { Received } from '@shared/core/api/route';
import { comingShifts, shifts } from '@shared/plant/shifts';
import { useRead } from '@renderer/api/queries';
import { command, editAction } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { ResourceForm, ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

const step = 15;

const fields: ResourceFields<typeof shifts> = (t) => (field, values) => [
  field.text('name'),
  field.flag('enabled'),
  field.time('startTime', { step }),
  field.time('endTime', { step, hint: t('shift.endHint') }),
  // A coming change keeps its day. With another it would be a second change, and the first would still come.
  field.date('appliesFrom', 'changed' in values ? { disabled: true } : { hint: t('shift.fromHint') }),
  field.note('note'),
];

/** The shifts from one later day on. Those that change then are coloured. */
function Change({ change: { firstDay, shifts: holding } }: { change: Received<typeof comingShifts.list>[number] }) {
  const t = useT();
  const { show } = usePage();
  const withdraw = command(
    t('calendar.withdraw'),
    comingShifts.withdraw,
    { firstDay },
    { danger: true, confirm: t('calendar.withdrawQuestion', { date: firstDay }) },
  );
  return (
    <Flex gap="4px 20px" align="center" wrap>
      <strong>{t('calendar.from', { date: firstDay })}</strong>
      {holding.map((shift) => (
        <Flex key={shift.id} gap={6} align="center">
          <ColourTag colour={shift.changed ? (shift.enabled ? 'blue' : 'red') : 'default'}>
            {shift.enabled
              ? `${shift.name} ${shift.startTime}–${shift.endTime}`
              : t('shift.stops', { name: shift.name })}
          </ColourTag>
          <RowActions
            actions={[
              editAction(t, shifts.edit, () =>
                show(
                  <ResourceForm
                    editing
                    resource={shifts}
                    fields={fields}
                    initial={{ ...shift, appliesFrom: firstDay }}
                  />,
                ),
              ),
            ]}
          />
        </Flex>
      ))}
      <div style={{ marginInlineStart: 'auto' }}>
        <RowActions actions={[withdraw]} />
      </div>
    </Flex>
  );
}

export default function ShiftsPage() {
  const t = useT();
  const { data: coming = [] } = useRead(comingShifts.list, {});
  return (
    <>
      {coming.length > 0 && (
        <Panel title={t('shift.coming')}>
          <Flex vertical gap={8}>
            {coming.map((change) => (
              <Change key={change.firstDay} change={change} />
            ))}
          </Flex>
        </Panel>
      )}
      <ResourcePage
        resource={shifts}
        fields={fields}
        initial={{ enabled: true }}
        nameOf={(shift) => shift.name}
        note={t(coming.length > 0 ? 'shift.holdNow' : 'shift.dayRule')}
        emptyHint={t('shift.empty')}
      />
    </>
  );
}
