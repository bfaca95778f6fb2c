import { Select, type SelectProps } from 'antd';
import type { Choices } from '@shared/core/api/choices';
import type { Translate } from '@shared/core/i18n/messages';
import { hasWords } from '@shared/core/search-text';
import { useT } from '../../state/i18n';

export const optionsOf = <Value extends string>(choices: Choices<Value>, t: Translate, only = choices.values) =>
  only.map((value) => ({ value, label: t(choices.label(value)) }));

export function ChoiceSelect({ choices, only, ...rest }: SelectProps & { choices: Choices; only?: readonly string[] }) {
  const t = useT();
  return <Select popupMatchSelectWidth={false} {...rest} options={optionsOf(choices, t, only)} />;
}

/** For `showSearch` of a select whose options are all at hand: the same words and spellings as a search on the server. */
export const byWords = {
  filterOption: (typed: string, option?: { label?: unknown }) =>
    typeof option?.label === 'string' && hasWords(option.label, typed),
};
