import { theme } from 'antd';
import type { ReactNode } from 'react';
import type { Choices, Colour } from '@shared/core/api/choices';
import { useT } from '../state/i18n';
import './status-tag.css';

/** antd's preset tags are too pale to read on a workshop monitor, so the text takes a darker step of the same palette. */
export function ColourTag({ colour, children }: { colour: Colour; children: ReactNode }) {
  const { token } = theme.useToken();
  const style =
    colour === 'default'
      ? undefined
      : { color: token[`${colour}9`], background: token[`${colour}1`], borderColor: token[`${colour}3`] };
  return (
    <span className="status-tag" style={style}>
      {children}
    </span>
  );
}

export function StatusTag<Value extends string>({ choices, value }: { choices: Choices<Value>; value: Value }) {
  const t = useT();
  return choices.values.includes(value) ? (
    <ColourTag colour={choices.colour(value)}>{t(choices.label(value))}</ColourTag>
  ) : (
    '-'
  );
}
