import type { CounterMode } from '@shared/crib/counter';
import { optionKeys } from './lines';
import type { Input } from './state';

export const modeKeys: Record<CounterMode, string> = { take: 'F2', return: 'F3', park: 'F4' };

export function inputForKey(key: string, modes: readonly CounterMode[]): Input | undefined {
  const mode = modes.find((one) => modeKeys[one] === key);
  if (mode) return { kind: 'mode', mode };
  if (optionKeys.includes(key)) return { kind: 'option', index: optionKeys.indexOf(key) };
  if (key === 'ArrowDown' || key === 'ArrowUp') return { kind: 'cursor', step: key === 'ArrowDown' ? 1 : -1 };
  return key === 'Escape' ? { kind: 'escape' } : undefined;
}

const punctuation: Record<string, string> = { Minus: '-_', Slash: '/?', Period: '.>', Semicolon: ';:' };

/** The character on a key of the US layout, which is the one that scanners imitate. */
export function characterOn({ code, shiftKey }: { code: string; shiftKey: boolean }) {
  const [, letter] = /^(?:Key|Digit|Numpad)(\w)$/.exec(code) ?? [];
  if (letter) return shiftKey ? letter : letter.toLowerCase();
  return punctuation[code]?.[Number(shiftKey)] ?? '';
}
