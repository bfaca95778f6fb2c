import type { DictionaryLabel } from '@shared/core/api/column-choices';
import { tagStyles } from '@shared/system/dictionaries';
import { ColourTag } from '../StatusTag';

/** An entry with no style of its own is plain text. */
export function DictionaryTag({ entry: { label, listClass } }: { entry: DictionaryLabel }) {
  const style = tagStyles.values.find((value) => value === listClass && value !== 'default');
  return <span title={label}>{style ? <ColourTag colour={tagStyles.colour(style)}>{label}</ColourTag> : label}</span>;
}
