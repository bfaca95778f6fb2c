import { AutoComplete, Tag } from 'antd';
import { useId, useState, type KeyboardEvent } from 'react';
import type { OptionsRoute } from '@shared/core/api/options';
import { useRead } from '../../api/queries';
import { useT } from '../../state/i18n';

interface Props {
  from: OptionsRoute;
  /** Whether a name that no record has may make one. */
  mayAdd?: boolean;
  id?: string;
  placeholder?: string;
  value?: string | null;
  onChange?: (name: string) => void;
}

const plain = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s/g, '');

/** Names a record: one that the server finds as one types, or a new one, which saving the form adds. */
export function NameInput({ from, mayAdd = true, value, onChange, ...control }: Props) {
  const t = useT();
  const debounceKey = useId();
  const [open, setOpen] = useState(false);
  // A name that was there already, or was chosen, narrows nothing: one opens the list to choose another.
  const [typed, setTyped] = useState('');
  const keyword = typed.trim().slice(0, 100);
  const { data } = useRead(from, { keyword }, { enabled: open || keyword !== '', debounceKey });

  const [same = [], others = []] = [true, false].map((wanted) =>
    data?.filter(({ label }) => (plain(label) === plain(keyword)) === wanted),
  );
  const isNew = mayAdd && !!keyword && !!data && same.length === 0;
  const options = [
    ...[...same, ...others].map(({ label }) => ({ value: label, label })),
    // Beside matches it would be the active one, since it is what was typed.
    ...(isNew && others.length === 0 ? [{ value: typed, label: t('kit.addNamed', { name: keyword }) }] : []),
  ];

  /** Enter takes the first match. It must not also save the form, with the initials that were typed as a new name. */
  const keepEnter = (event: KeyboardEvent) =>
    event.key === 'Enter' && (open || (keyword && !data)) && event.preventDefault();

  return (
    <div style={{ display: 'contents' }} onKeyDownCapture={keepEnter}>
      <AutoComplete
        {...control}
        allowClear
        defaultActiveFirstOption={!!keyword}
        value={value ?? ''}
        options={options}
        onOpenChange={setOpen}
        onChange={(name?: string) => {
          onChange?.(name ?? '');
          setTyped(data?.some(({ label }) => label === name) ? '' : (name ?? ''));
        }}
        suffixIcon={isNew ? <Tag color="blue">{t('kit.isNew')}</Tag> : null}
      />
    </div>
  );
}
