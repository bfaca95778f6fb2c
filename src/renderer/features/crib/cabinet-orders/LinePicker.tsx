import { Table } from 'antd';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';

interface Candidate<Line> {
  label: string;
  hint?: string;
  /** What ticking it adds to the order. */
  line: Line;
}

export interface LineControl<Line> {
  value?: Line[];
  onChange?: (lines: Line[]) => void;
}

interface Props<Line> extends LineControl<Line> {
  candidates: readonly Candidate<Line>[];
  keyOf: (line: Line) => string | number;
  /** Why there is nothing to tick. */
  empty?: string;
}

/** Ticks an order's lines. Where a line has a quantity, that can be changed. */
export function LinePicker<Line extends object>({ candidates, keyOf, empty, value = [], onChange }: Props<Line>) {
  const t = useT();
  const chosen = new Map(value.map((line) => [keyOf(line), line]));

  const quantityOf = ({ label, line }: Candidate<Line>) => {
    const ticked = chosen.get(keyOf(line));
    return (
      <NumberInput
        size="small"
        min={1}
        aria-label={`${t('field.quantity')} ${label}`}
        disabled={!ticked}
        value={((ticked ?? line) as { quantity?: number }).quantity}
        onChange={(quantity) => onChange?.(value.map((one) => (one === ticked ? { ...one, quantity } : one)))}
      />
    );
  };

  return (
    <Table<Candidate<Line>>
      size="small"
      pagination={false}
      scroll={{ y: 220 }}
      dataSource={candidates}
      rowKey={({ line }) => keyOf(line)}
      locale={{ emptyText: empty }}
      rowSelection={{
        selectedRowKeys: [...chosen.keys()],
        onChange: (_, rows) => onChange?.(rows.map(({ line }) => chosen.get(keyOf(line)) ?? line)),
      }}
      columns={[
        {
          key: 'label',
          title: t('workOrder.ticked', { count: value.length }),
          render: (_, { label, hint }) => (
            <>
              {label} <small className="muted">{hint}</small>
            </>
          ),
        },
        {
          key: 'quantity',
          title: t('field.quantity'),
          width: 90,
          hidden: !candidates.some(({ line }) => 'quantity' in line),
          render: (_, candidate) => quantityOf(candidate),
        },
      ]}
    />
  );
}
