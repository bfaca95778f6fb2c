import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input } from 'antd';
import { mostBanks } from '@shared/stock/banks';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';

/** As typed: the contract says what is wrong with it. */
interface Bank {
  number?: number | null;
  name: string;
  x?: number | string;
  y?: number | string;
}

interface Props {
  id?: string;
  value?: Bank[];
  onChange?: (banks: Bank[]) => void;
}

/** A cabinet's expansion banks, one to a line. */
export function BanksInput({ id, value: banks = [], onChange }: Props) {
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
