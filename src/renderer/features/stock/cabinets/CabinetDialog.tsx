import type { ReceivedRow } from '@shared/core/api/list';
import type { Route, Sent } from '@shared/core/api/route';
import { cabinetTypes, cabinetUsages, cabinets } from '@shared/stock/cabinets';
import { lookups } from '@shared/system/lookups';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { BanksInput } from './BanksInput';
import { offerToEmpty } from './occupied';

export type CabinetRow = ReceivedRow<typeof cabinets.list>;

const usual = {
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
  allowsPlain: false,
} as const;

/** Edits a cabinet, or adds one. */
export function CabinetDialog({ cabinet }: { cabinet?: CabinetRow }) {
  const t = useT();
  const { user } = useAccount();

  const fields: FieldsOf<Sent<typeof cabinets.add>> = (field, { type, serialNumber }) => [
    field.text('name'),
    field.text('serialNumber', {
      hint: cabinet && serialNumber !== cabinet.serialNumber ? t('cabinet.serialHint') : undefined,
    }),
    field.picker('orgId', lookups.orgs),
    field.choice('usage', cabinetUsages),
    field.choice('type', cabinetTypes, { wide: type === 'main' }),
    type === 'auxiliary' && field.picker('mainCabinetId', cabinets.mainOptions, { required: true }),
    field.number('takeX', { min: 1 }),
    field.number('takeY', { min: 1 }),
    field.number('returnX'),
    field.number('returnY'),
    field.custom('banks', <BanksInput />, { wide: true }),
    field.number('takeCapacity', { min: 1 }),
    field.number('returnCapacity', { min: 1 }),
    field.number('takeLimit', { min: 1, hint: t('cabinet.takeLimitHint') }),
    field.number('sort'),
    field.image('advertImage', { wide: false }),
    field.flag('enabled'),
    type === 'main' && field.flag('allowsPlain', { wide: true, hint: t('cabinet.allowsPlainHint') }),
  ];

  return (
    <DialogForm<Route>
      route={cabinet ? cabinets.edit : cabinets.add}
      title={t(cabinet ? 'kit.editTitle' : 'kit.addTitle', { subject: t('cabinet.title') })}
      fields={fields as FieldsOf<Sent<Route>>}
      initial={cabinet ?? { ...usual, orgId: user.deptId }}
      success={() => t(cabinet ? 'kit.edited' : 'kit.added')}
      remedy={offerToEmpty}
    />
  );
}
