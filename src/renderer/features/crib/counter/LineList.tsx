import { CloseOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useRef } from 'react';
import { toolActions, toolConditions } from '@shared/stock/tool-flow';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { optionKeys, optionsOn, type Line } from './lines';
import type { CounterState, Input } from './state';

interface Props {
  state: CounterState;
  send: (input: Input) => void;
}

/** What Enter will book. The keys work on the last line. */
export function LineList({ state: { lines, into }, send }: Props) {
  const t = useT();
  const last = useRef<HTMLLIElement>(null);
  const lastKey = lines.at(-1)?.key;
  useEffect(() => void (lastKey && last.current?.scrollIntoView({ block: 'nearest' })), [lastKey]);

  function whereabouts({ action, pile }: Line) {
    if (action !== 'return' && action !== 'park')
      return t('counter.from', { place: pile.placeName, available: pile.quantity });
    const slot = into[action];
    return slot ? t('counter.into', { place: slot.name }) : t('counter.intoAny');
  }

  return (
    <ol className="counter-lines" aria-label={t('counter.list')}>
      {lines.map((line) => {
        const { key, action, pile, quantity } = line;
        return (
          <li key={key} ref={key === lastKey ? last : undefined}>
            <StatusTag choices={toolActions} value={action === 'issue' ? 'take' : action} />
            <div>
              <strong>{`${pile.productName} ${pile.specification}`}</strong>
              <div className="muted">
                {[pile.code, t(toolConditions.label(pile.condition)), whereabouts(line)].filter(Boolean).join(' · ')}
              </div>
            </div>
            <b className="counter-quantity">{`× ${quantity}`}</b>
            <Button
              type="text"
              icon={<CloseOutlined aria-hidden />}
              aria-label={t('counter.remove')}
              onClick={() => send({ kind: 'remove', key })}
            />
            <div className="counter-options">
              {optionsOn(line).map(({ label, chosen }, index) => (
                <Button
                  key={label}
                  size="large"
                  type={chosen ? 'primary' : 'default'}
                  aria-pressed={chosen}
                  onClick={() => send({ kind: 'option', index, key })}
                >
                  {key === lastKey && <kbd>{optionKeys[index]}</kbd>}
                  <span>{t(label)}</span>
                </Button>
              ))}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
