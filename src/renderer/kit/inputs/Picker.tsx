import { Select, Spin, type SelectProps } from 'antd';
import { useEffect, useEffectEvent, useId, useRef, useState, type KeyboardEvent } from 'react';
import { mostOptions, type OptionsRoute } from '@shared/core/api/options';
import type { Received } from '@shared/core/api/route';
import { searchKey } from '@shared/core/search-text';
import { useRead } from '../../api/queries';
import { useT } from '../../state/i18n';

export interface PickerProps extends Pick<
  SelectProps,
  'id' | 'placeholder' | 'disabled' | 'allowClear' | 'style' | 'aria-label' | 'prefix'
> {
  from: OptionsRoute;
  multiple?: boolean;
  /** Names a value that was chosen for the user, who may not be able to search for it. */
  known?: { value: number; label: string };
  value?: number | number[] | null;
  onChange?: (value: number | number[] | null) => void;
  /** For a filter: text that was typed and entered, without choosing a record, is taken as it is. */
  words?: { text: string | undefined; onEnter: (text: string) => void };
}

type Options = Received<OptionsRoute>;

/** No record has this id. It lets the box show, and clear, the words that were entered. */
const wordsValue = 0;

/** The one record that a keyword can only mean: the single match, or the single exact one. */
function meantBy(keyword: string, options: Options) {
  const exact = options.filter(({ label, hint }) =>
    [label, hint].some((text) => searchKey(text) === searchKey(keyword)),
  );
  return [options, exact].find((candidates) => candidates.length === 1)?.[0];
}

/** Chooses records by searching on the server. It never loads a whole table, and never offers an earlier search's results. */
export function Picker({ from, multiple, known, value, onChange, words, allowClear = true, ...rest }: PickerProps) {
  const t = useT();
  const debounceKey = useId();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const keyword = typed.trim();
  const ids = [value ?? []].flat();

  const found = useRead(from, { keyword }, { enabled: open || keyword !== '', debounceKey });
  const chosen = useRead(from, { ids }, { enabled: ids.length > 0, quiet: true });
  const labelOf = (id: unknown) =>
    [known, ...(chosen.data ?? []), ...(found.data ?? [])].find((option) => option?.value === id)?.label;

  // A scanner, or a quick typist, presses Enter before the answer is there. It then waits for the answer.
  const entered = useRef<string>(undefined);
  const steered = useRef(false);
  function enterWords() {
    if (!words || !keyword) return;
    words.onEnter(keyword);
    setTyped('');
    setOpen(false);
  }
  function catchEnter(event: KeyboardEvent) {
    if (event.key !== 'Enter') steered.current = event.key === 'ArrowDown' || event.key === 'ArrowUp';
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || !keyword) return;
    if (found.data && (!words || steered.current)) return;
    event.preventDefault();
    event.stopPropagation();
    if (words) enterWords();
    else entered.current = keyword;
  }
  const applyEnter = useEffectEvent((options: Options) => {
    const meant = entered.current === keyword ? meantBy(keyword, options) : undefined;
    entered.current = undefined;
    if (!meant) return;
    onChange?.(multiple ? [...new Set([...ids, meant.value])] : meant.value);
    setTyped('');
    setOpen(false);
  });
  // oxlint-disable-next-line react/set-state-in-effect -- the answer arriving is the event that completes the key press
  useEffect(() => found.data && applyEnter(found.data), [found.data]);

  const hint = words && keyword ? 'kit.enterForAll' : found.data?.length === mostOptions && 'kit.typeToNarrow';
  return (
    <div style={{ display: 'contents' }} onKeyDownCapture={catchEnter}>
      <Select
        {...rest}
        mode={multiple ? 'multiple' : undefined}
        allowClear={allowClear}
        value={value ?? (multiple ? [] : words?.text ? wordsValue : null)}
        defaultActiveFirstOption={!words}
        onBlur={enterWords}
        onChange={(next?: number | number[] | null) => {
          if (words) setTyped('');
          onChange?.(next ?? null);
        }}
        open={open}
        onOpenChange={setOpen}
        showSearch={{ filterOption: false, searchValue: typed, onSearch: (text) => setTyped(text.slice(0, 100)) }}
        options={found.data?.map(({ value: id, label, hint }) => ({ value: id, label, hint }))}
        labelRender={({ value: id }) =>
          (id === wordsValue ? words?.text : labelOf(id)) ?? (chosen.isSuccess ? t('kit.notFound') : '…')
        }
        optionRender={({ data }) => (
          <span className="picker-option">
            {data.label} <small className="muted">{data.hint}</small>
          </span>
        )}
        popupMatchSelectWidth={false}
        popupRender={(menu) => (
          <>
            {menu}
            {hint && <div className="picker-more muted">{t(hint)}</div>}
          </>
        )}
        notFoundContent={found.isFetching ? <Spin size="small" /> : (found.error?.message ?? t('kit.noMatch'))}
      />
    </div>
  );
}
