import type { Colour } from '@shared/api/choices';
import type { DictionaryLabel } from '@shared/api/column-choices';
import { ColourTag } from '../StatusTag';

const colours: Record<string, Colour> = {
  primary: 'blue',
  success: 'green',
  info: 'default',
  warning: 'orange',
  danger: 'red',
};

/** An entry with no style of its own is plain text. */
export function DictionaryTag({ entry: { label, listClass } }: { entry: DictionaryLabel }) {
  const colour = Object.hasOwn(colours, listClass) ? colours[listClass] : undefined;
  return <span title={label}>{colour ? <ColourTag colour={colour}>{label}</ColourTag> : label}</span>;
}
