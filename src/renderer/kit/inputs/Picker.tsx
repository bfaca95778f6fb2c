import { Select, Spin, type SelectProps } from 'antd';
import { useId, useState } from 'react';
import { mostOptions, type OptionsRoute } from '@shared/api/options';
import { useRead } from '../../api/queries';
import { useT } from '../../state/i18n';

export interface PickerProps extends Pick<
  SelectProps,
  'id' | 'placeholder' | 'disabled' | 'allowClear' | 'style' | 'aria-label' | 'prefix'
> {
  from: OptionsRoute;
  multiple?: boolean;
  value?: number | number[] | null;
  onChange?: (value: number | number[] | null) => void;
}

/** Chooses records by searching on the server. It never loads a whole table. */
export function Picker({ from, multiple, value, onChange, allowClear = true, ...rest }: PickerProps) {
  const t = useT();
  const debounceKey = useId();
  const [open, setOpen] = useState(false);
  const [keyword, setKeyword] = useState('');
  const ids = [value ?? []].flat();

  const found = useRead(from, { keyword: keyword.trim() }, { enabled: open, keepPrevious: true, debounceKey });
  const chosen = useRead(from, { ids }, { enabled: ids.length > 0, quiet: true });
  const labelOf = (id: unknown) =>
    [...(chosen.data ?? []), ...(found.data ?? [])].find((option) => option.value === id)?.label;

  return (
    <Select
      {...rest}
      mode={multiple ? 'multiple' : undefined}
      allowClear={allowClear}
      value={value ?? undefined}
      onChange={(next?: number | number[]) => onChange?.(next ?? null)}
      onOpenChange={setOpen}
      showSearch={{ filterOption: false, searchValue: keyword, onSearch: (text) => setKeyword(text.slice(0, 100)) }}
      options={found.data?.map(({ value: id, label, hint }) => ({ value: id, label, hint }))}
      labelRender={({ value: id }) => labelOf(id) ?? '…'}
      optionRender={({ data }) => (
        <span className="picker-option">
          {data.label} <small className="muted">{data.hint}</small>
        </span>
      )}
      popupMatchSelectWidth={false}
      popupRender={(menu) => (
        <>
          {menu}
          {found.data?.length === mostOptions && <div className="picker-more muted">{t('kit.typeToNarrow')}</div>}
        </>
      )}
      notFoundContent={found.isFetching ? <Spin size="small" /> : (found.error?.message ?? t('kit.noMatch'))}
    />
  );
}
