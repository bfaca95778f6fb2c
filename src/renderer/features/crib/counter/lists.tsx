// The counter's two lists: what is about to be booked, and what there is to choose from.
import { CloseOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useRef } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { whereIs, type PileRow } from '@shared/stock/piles';
import { toolActions, toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { CalibrationTag } from '@renderer/features/stock/gauges/CalibrationTag';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { WearTag } from '@renderer/features/stock/ledger/wear';
import { StillGood } from './StillGood';
import { JobKeys } from './JobKeys';
import { jobOn, keyedLine } from './jobs';
import { lacksReason, optionKey, optionKeys, optionsOn, type Line } from './lines';
import type { CounterState, Input } from './state';

interface LineListProps {
  state: CounterState;
  asksWear: boolean;
  send: (input: Input) => void;
}

/** What Enter will book. The keys work on the last line. The others show only what was chosen, to leave room. */
export function LineList({ state: { lines, into, way, offered }, asksWear, send }: LineListProps) {
  const t = useT();
  const cabinets = useHasCabinets();
  const shown = useRef<HTMLLIElement>(null);
  const keyed = keyedLine(lines);
  // A line grows when its jobs arrive, and is then another object.
  useEffect(() => void (keyed && shown.current?.scrollIntoView({ block: 'nearest' })), [keyed]);

  function whereabouts({ action, pile }: Line) {
    if (action === 'handOver') return undefined;
    if (action !== 'return' && action !== 'park')
      return t('counter.from', { place: whereIs(pile), available: pile.quantity });
    const slot = into[action];
    if (slot) return t('counter.into', { place: slot.name });
    if (!cabinets || (action === 'return' && way !== 'usual')) return t('counter.intoStoreroom');
    return t(action === 'return' ? 'counter.intoUsual' : 'counter.intoAny');
  }

  return (
    <ol className="counter-lines" aria-label={t('counter.list')}>
      {lines.map((line) => {
        const { key, action, pile, quantity, onTraveller } = line;
        const options = optionsOn(line, asksWear);
        const isOpen = line === keyed || line === lines.at(-1);
        const said = options.find(({ chosen }) => chosen);
        const open = () => send({ kind: 'line', wanted: { key } });
        const note = [
          onTraveller?.tNumbers,
          pile.code,
          !pile.lent && t(toolConditions.label(pile.condition)),
          whereabouts(line),
        ]
          .filter(Boolean)
          .join(' · ');
        return (
          <li key={key} ref={line === keyed ? shown : undefined}>
            <StatusTag choices={toolActions} value={action === 'issue' ? 'take' : action} />
            <div>
              <strong>{productTitle(pile)}</strong>
              <div className="muted">
                <CalibrationTag of={pile} />
                <WearTag of={pile} /> {note}
              </div>
              <StillGood piece={pile.stillGood} />
            </div>
            <span>
              {!isOpen && (said ?? lacksReason(line)) && (
                <Button
                  color={said ? 'primary' : 'default'}
                  variant={said ? 'outlined' : 'dashed'}
                  aria-pressed={!!said}
                  title={t('counter.traveller.chooseLine')}
                  onClick={open}
                >
                  {said?.label ?? t('counter.noReason')}
                </Button>
              )}
            </span>
            <button
              type="button"
              className="counter-quantity"
              title={t('counter.traveller.chooseLine')}
              disabled={!!offered}
              onClick={open}
            >{`× ${quantity}`}</button>
            <Button
              type="text"
              icon={<CloseOutlined aria-hidden />}
              aria-label={t('counter.remove')}
              disabled={!!offered}
              onClick={() => send({ kind: 'remove', key })}
            />
            <div className="counter-options" data-grid={action === 'return' && !pile.lent}>
              {isOpen && action === 'return' && pile.lent && <span className="muted">{t('counter.ifDamaged')}</span>}
              {!!line.jobs?.offered.length && (
                <JobKeys
                  offered={line.jobs.offered}
                  chosen={jobOn(line)}
                  hasKeys={line === keyed}
                  onChoose={(job) => send({ kind: 'job', key, job })}
                />
              )}
              {isOpen &&
                options.map(({ index, label, chosen }) => (
                  <Button
                    key={label}
                    size={lines.length === 1 && index < optionKeys.length ? 'large' : 'middle'}
                    type={chosen ? 'primary' : 'default'}
                    aria-pressed={chosen}
                    onClick={() => send({ kind: 'option', index, key })}
                  >
                    {line === keyed && <kbd>{optionKey(index)}</kbd>}
                    <span>{label}</span>
                  </Button>
                ))}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

interface PileListProps {
  piles: readonly (PileRow & { overdue?: boolean })[];
  cursor: number | undefined;
  onChoose: (index: number) => void;
}

/** Tools to choose from with the arrow keys, since an unmarked one has nothing to scan. */
export function PileList({ piles, cursor, onChoose }: PileListProps) {
  const t = useT();
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => void list.current?.children[cursor ?? 0]?.scrollIntoView({ block: 'nearest' }), [cursor]);
  return (
    <ul ref={list} className="counter-piles">
      {piles.map((pile, index) => (
        <li key={pile.id}>
          <button type="button" aria-current={index === cursor} onClick={() => onChoose(index)}>
            <strong>{productTitle(pile)}</strong>
            <b>{`× ${pile.quantity}`}</b>
            <small>
              {pile.overdue && <ColourTag colour="red">{t('tool.overdue')}</ColourTag>}
              <CalibrationTag of={pile} />
              <WearTag of={pile} />
              {pile.claimed && <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>}
              {pile.status !== 'inUse' && <StatusTag choices={toolStatuses} value={pile.status} />}
              {[
                pile.code,
                !pile.lent && t(toolConditions.label(pile.condition)),
                pile.place !== 'person' && whereIs(pile),
              ]
                .filter(Boolean)
                .join(' · ')}
            </small>
          </button>
        </li>
      ))}
    </ul>
  );
}
