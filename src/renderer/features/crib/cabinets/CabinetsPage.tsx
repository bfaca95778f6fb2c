import { useNavigate } from 'react-router-dom';
import { cabinetTypes, cabinetUsages, cabinets } from '@shared/crib/cabinets';
import { slots } from '@shared/crib/slots';
import { lookups } from '@shared/system/lookups';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';

const fields: ResourceFields<typeof cabinets> =
  (t) =>
  (field, { type }) => [
    field.text('name'),
    field.text('serialNumber'),
    field.picker('orgId', lookups.orgs),
    field.choice('usage', cabinetUsages),
    field.choice('type', cabinetTypes, { wide: type === 'main' }),
    type === 'auxiliary' && field.picker('mainCabinetId', cabinets.options, { required: true }),
    field.number('takeX'),
    field.number('takeY'),
    field.number('returnX'),
    field.number('returnY'),
    field.number('takeCapacity'),
    field.number('returnCapacity'),
    field.number('takeLimit', { hint: t('cabinet.takeLimitHint') }),
    field.number('sort'),
    field.flag('enabled'),
    field.image('advertImage'),
  ];

const initial = {
  type: 'main',
  usage: 'public',
  takeX: 6,
  takeY: 4,
  returnX: 3,
  returnY: 1,
  takeCapacity: 50,
  returnCapacity: 50,
  takeLimit: 5,
  sort: 0,
  enabled: true,
} as const;

export default function CabinetsPage() {
  const t = useT();
  const navigate = useNavigate();
  const { user } = useAccount();
  return (
    <ResourcePage
      resource={cabinets}
      fields={fields}
      initial={{ ...initial, orgId: user.deptId }}
      nameOf={(cabinet) => cabinet.name}
      rowActions={({ id }) => [
        {
          label: t('cabinet.slots'),
          permission: slots.list.permission,
          run: () => void navigate(`${cribLinks.slots.path}?cabinetId=${id}`),
        },
      ]}
      emptyHint={t('cabinet.empty')}
    />
  );
}
