import { useEffect, useRef } from 'react';
import type { PileRow } from '@shared/stock/piles';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

interface Props {
  piles: readonly (PileRow & { overdue?: boolean })[];
  cursor: number | undefined;
  onChoose: (index: number) => void;
}

/** Tools to choose from with the arrow keys, since an unmarked one has nothing to scan. */
export function PileList({ piles, cursor, onChoose }: Props) {
  const t = useT();
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => void list.current?.children[cursor ?? 0]?.scrollIntoView({ block: 'nearest' }), [cursor]);
  return (
    <ul ref={list} className="counter-piles">
      {piles.map((pile, index) => (
        <li key={pile.id}>
          <button type="button" aria-current={index === cursor} onClick={() => onChoose(index)}>
            <strong>{`${pile.productName} ${pile.specification}`}</strong>
            <b>{`× ${pile.quantity}`}</b>
            <small>
              {pile.overdue && <ColourTag colour="red">{t('tool.overdue')}</ColourTag>}
              {pile.claimed && <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>}
              {pile.status !== 'inUse' && <StatusTag choices={toolStatuses} value={pile.status} />}
              {[pile.code, t(toolConditions.label(pile.condition)), pile.place !== 'person' && pile.placeName]
                .filter(Boolean)
                .join(' · ')}
            </small>
          </button>
        </li>
      ))}
    </ul>
  );
}
