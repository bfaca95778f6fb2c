import { shifts } from '@shared/plant/shifts';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useT } from '@renderer/state/i18n';

const step = 15;

const fields: ResourceFields<typeof shifts> = (t) => (field) => [
  field.text('name'),
  field.flag('enabled'),
  field.time('startTime', { step }),
  field.time('endTime', { step, hint: t('shift.endHint') }),
  field.note('note'),
];

export default function ShiftsPage() {
  const t = useT();
  return (
    <ResourcePage
      resource={shifts}
      fields={fields}
      initial={{ enabled: true }}
      nameOf={(shift) => shift.name}
      note={t('shift.dayRule')}
      emptyHint={t('shift.empty')}
    />
  );
}
