import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Route, Sent } from '@shared/core/api/route';
import { cabinets, cabinetTypes, cabinetUsages, mostBanks } from '@shared/stock/cabinets';
import { lookups } from '@shared/system/lookups';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { offerToEmpty } from './occupied';

/** As typed: the contract says what is wrong with it. */
interface Bank {
  number?: number | null;
  name: string;
  x?: number | string;
  y?: number | string;
}

interface BanksProps {
  id?: string;
  value?: Bank[];
  onChange?: (banks: Bank[]) => void;
}

/** A cabinet's expansion banks, one to a line. */
function BanksInput({ id, value: banks = [], onChange }: BanksProps) {
  const t = useT();
  return (
    <Flex vertical gap={8} align="start">
      {banks.map((bank, index) => {
        const change = (changes: Partial<Bank>) => onChange?.(banks.with(index, { ...bank, ...changes }));
        return (
          // oxlint-disable-next-line react/no-array-index-key -- a new bank has no number until it is saved
          <Flex key={index} gap={6} style={{ width: '100%' }}>
            <Input
              autoComplete="off"
              aria-label={t('bank.name')}
              placeholder={t('bank.name')}
              value={bank.name}
              onChange={({ target }) => change({ name: target.value })}
            />
            {(['x', 'y'] as const).map((side) => (
              <NumberInput
                key={side}
                min={1}
                aria-label={t.field('cabinet', side)}
                suffix={t(`bank.${side}`)}
                style={{ flex: '0 0 104px' }}
                value={bank[side]}
                onChange={(length) => change({ [side]: length })}
              />
            ))}
            <Button
              type="text"
              danger
              icon={<DeleteOutlined aria-hidden />}
              aria-label={t('bank.remove', { index: index + 1 })}
              style={{ flex: 'none' }}
              onClick={() => onChange?.(banks.toSpliced(index, 1))}
            />
          </Flex>
        );
      })}
      <Button
        id={id}
        icon={<PlusOutlined aria-hidden />}
        aria-label={t('bank.add')}
        disabled={banks.length >= mostBanks}
        onClick={() => onChange?.([...banks, { name: '', x: 4, y: 4 }])}
      >
        {t('bank.add')}
      </Button>
    </Flex>
  );
}

export type CabinetRow = ReceivedRow<typeof cabinets.list>;

const defaults = {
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
      initial={cabinet ?? { ...defaults, orgId: user.deptId }}
      success={() => t(cabinet ? 'kit.edited' : 'kit.added')}
      remedy={offerToEmpty}
    />
  );
}
