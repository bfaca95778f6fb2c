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
