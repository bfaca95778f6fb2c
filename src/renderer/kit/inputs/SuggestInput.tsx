import { AutoComplete } from 'antd';

interface Props {
  suggestions: readonly string[];
  id?: string;
  value?: string | null;
  onChange?: (value: string) => void;
}

/** Free text, with suggestions that narrow as one types. A text that is one of them shows them all, to choose another. */
export function SuggestInput({ suggestions, value, ...control }: Props) {
  const typed = value ?? '';
  const offered = suggestions.includes(typed)
    ? suggestions
    : suggestions.filter((text) => text.toLowerCase().includes(typed.toLowerCase()));
  return <AutoComplete {...control} value={typed} options={[...new Set(offered)].map((text) => ({ value: text }))} />;
}
