import { AutoComplete } from 'antd';
import { hasWords } from '@shared/core/search-text';

interface Props {
  /** The value is what gets stored, so that one thing is not filed under a name per language. */
  suggestions: readonly { value: string; label: string }[];
  id?: string;
  value?: string | null;
  onChange?: (value: string) => void;
}

/** Free text, with suggestions that narrow as one types. A text that is one of them shows them all, to choose another. */
export function SuggestInput({ suggestions, value, ...control }: Props) {
  const typed = value ?? '';
  const all = suggestions.map((one) => ({
    ...one,
    label: one.label === one.value ? one.label : `${one.label} (${one.value})`,
  }));
  const offered = all.some((one) => one.value === typed) ? all : all.filter(({ label }) => hasWords(label, typed));
  return <AutoComplete {...control} value={typed} options={offered} />;
}
