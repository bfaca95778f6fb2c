// How dialogs name piles of tools, and ask for their quantities.
import { Checkbox } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Translate } from '@shared/core/i18n/messages';
import { pileOf, whereIs, type PileRow } from '@shared/stock/piles';
import { toolConditions } from '@shared/stock/tool-flow';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { NameIn } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { WearTag, wearText } from './wear';
import './piles.css';

type Mark = 'condition' | 'claimed' | 'code';

const consignedText = ({ consignorName: name }: PileRow, t: Translate) => name && t('stores.consignedBy', { name });

function MarkedName({ pile, marks }: { pile: PileRow; marks: readonly Mark[] }) {
  const t = useT();
  const texts = {
    condition: pile.condition !== 'new' && t(toolConditions.label(pile.condition)),
    claimed: pile.claimed && t('tool.claimed'),
    code: pile.code,
  };
  const text = [wearText(pile, t), consignedText(pile, t), ...marks.map((mark) => texts[mark])]
    .filter(Boolean)
    .join(' · ');
  return (
    <>
      <NameIn row={pile} field="productName" />
      {text && (
        <small className="cell-below pile-marks" title={text}>
          {text}
        </small>
      )}
    </>
  );
}

/** A list's product cell, with what tells its row from the product's other piles and has no column of its own. */
export const pileCell =
  (marks: readonly Mark[] = ['condition', 'claimed']) =>
  (pile: PileRow) => <MarkedName pile={pile} marks={marks} />;

/** Says which tools a dialog is about. */
export function PileLead({ pile }: { pile: PileRow }) {
  const t = useT();
  const { code, place, placeName, quantity, condition } = pile;
  return (
    <>
      <strong>{`${productTitle(pile)} ${code ?? ''}`}</strong>
      <div className="muted">
        {place === 'person'
          ? t('tool.heldLine', { holderName: placeName, quantity })
          : t('tool.pileLine', { placeName: whereIs(pile), quantity })}
        {condition !== 'new' && ` · ${t(toolConditions.label(condition))}`} <WearTag of={pile} />
      </div>
    </>
  );
}

type Piles = ReturnType<typeof pileOf>[];

interface Props {
  rows: readonly PileRow[];
  /** A further line under each row. */
  notes?: readonly string[];
  /** A row may get no quantity, so a marked piece is ticked. */
  optional?: boolean;
  /** One for each row. */
  value?: Piles;
  onChange?: (piles: Piles) => void;
}

export function PileName({ pile, note }: { pile: PileRow; note?: string }) {
  const t = useT();
  const { condition, code, quantity } = pile;
  const facts = [whereIs(pile), t(toolConditions.label(condition)), code ?? t('stores.has', { quantity })];
  return (
    <div>
      <strong>{productTitle(pile)}</strong>
      <div className="muted">{[...facts, consignedText(pile, t)].filter(Boolean).join(' · ')}</div>
      {note && <div className="muted">{note}</div>}
    </div>
  );
}

/** Asks how many of each listed pile are meant. */
export function PileQuantities({ rows, notes, optional, value = [], onChange }: Props) {
  const t = useT();
  const change = (at: number, quantity: unknown) =>
    onChange?.(value.map((pile, index) => (index === at ? { ...pile, quantity: quantity as number } : pile)));
  return (
    <div className="pile-quantities">
      {rows.map((row, index) => (
        <div key={row.id}>
          <PileName pile={row} note={notes?.[index]} />
          {optional && row.code ? (
            <Checkbox
              checked={!!value[index]?.quantity}
              onChange={({ target }) => change(index, target.checked ? 1 : undefined)}
            >
              {row.code}
            </Checkbox>
          ) : (
            <NumberInput
              aria-label={t('field.quantity')}
              prefix={<span className="muted">{t('field.quantity')}</span>}
              min={1}
              disabled={row.code !== null}
              value={value[index]?.quantity}
              onChange={(quantity) => change(index, quantity)}
            />
          )}
        </div>
      ))}
    </div>
  );
}
