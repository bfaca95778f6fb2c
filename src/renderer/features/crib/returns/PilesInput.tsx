import { Flex } from 'antd';
import { pileOf, type PileRow } from '@shared/crib/piles';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';

type SentPile = ReturnType<typeof pileOf>;

interface Props {
  rows: readonly PileRow[];
  id?: string;
  /** One for each row. */
  value?: SentPile[];
  onChange?: (value: SentPile[]) => void;
}

export const wholePiles = (rows: readonly PileRow[]) => rows.map((row) => pileOf(row));

/** The chosen rows, each with how many of it are meant. */
export function PilesInput({ rows, id, value = [], onChange }: Props) {
  const t = useT();
  // Text that is no number is passed on, for the contract to refuse.
  const change = (index: number, quantity: unknown) =>
    onChange?.(value.map((pile, at) => (at === index ? { ...pile, quantity: quantity as number } : pile)));
  return (
    <Flex vertical gap={8} id={id}>
      {rows.map((row, index) => {
        const name = `${row.productName} ${row.specification}`;
        return (
          <Flex key={row.id} gap={12} align="center" justify="space-between">
            <div>
              {name}
              <div className="muted">{[row.code, row.placeName, row.holderName].filter(Boolean).join(' · ')}</div>
            </div>
            <NumberInput
              aria-label={name}
              style={{ flex: '0 0 104px' }}
              min={1}
              disabled={row.quantity === 1}
              suffix={t('returns.outOf', { quantity: row.quantity })}
              value={value[index]?.quantity}
              onChange={(quantity) => change(index, quantity)}
            />
          </Flex>
        );
      })}
    </Flex>
  );
}
