import { DownOutlined, UpOutlined } from '@ant-design/icons';
import { Button, Form, Input, Select } from 'antd';
import { useEffect, useId, useState, type ReactElement, type ReactNode } from 'react';
import { boundsOf, isRange } from '@shared/core/api/columns';
import type { Translate } from '@shared/core/i18n/messages';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { ignoreComposingEnter } from '../form/use-route-form';
import { byWords, ChoiceSelect, optionsOf } from '../inputs/ChoiceSelect';
import { DateRange } from '../inputs/DateRange';
import type { DayRange } from '../inputs/day-ranges';
import { NumberRange } from '../inputs/NumberRange';
import { Picker, type PickerProps } from '../inputs/Picker';
import type { TitledColumn } from './use-columns';
import type { Filters } from './use-list';

interface Props {
  columns: readonly TitledColumn[];
  filters: Filters;
  onSearch: (filters: Filters) => void;
  /** A field of the page's own, before those of the columns. */
  children?: ReactNode;
  /** The filters that the page shows or sets by itself. */
  shownApart?: readonly string[];
}

const perRow = 3;
const rangeField = 'range';

/** A dictionary's entries that the column can hold. Codes that it leaves out keep their own labels. */
function dictionaryOptions({ kind, choices, dictionary = [] }: TitledColumn, t: Translate) {
  const options = dictionary.map(({ value, label }) => ({ value, label }));
  if (choices) return optionsOf(choices, t).map((own) => options.find(({ value }) => value === own.value) ?? own);
  return options.filter(({ value }) => kind !== 'number' || /^-?\d{1,9}$/.test(value));
}

type Chosen = PickerProps['value'];

/** A record's id, or else the words that were typed to find some. */
function PickerOrWords({
  value,
  onChange,
  ...rest
}: Omit<PickerProps, 'value' | 'onChange'> & { value?: Chosen | string; onChange?: (value: Chosen | string) => void }) {
  const [id, text] = typeof value === 'string' ? [undefined, value] : [value, undefined];
  return <Picker {...rest} value={id} onChange={onChange} words={{ text, onEnter: (typed) => onChange?.(typed) }} />;
}

function controlOf(column: TitledColumn, canPick: boolean, t: Translate): [name: string, control: ReactElement] {
  const { key, kind, pick, choices, keyword } = column;
  const select = { placeholder: t('kit.all'), allowClear: true };
  if (pick?.from.searchesLists && canPick)
    return [pick.field, <PickerOrWords key={key} from={pick.from} {...select} />];
  if (pick && canPick) return [pick.field, <Picker key={key} from={pick.from} {...select} />];
  if (isRange(column)) return [rangeField, <DateRange key={key} limited />];
  if (column.between) return [key, <NumberRange key={key} name={key} title={column.title} />];
  if (column.dictionary) {
    const options = dictionaryOptions(column, t);
    return [key, <Select key={key} options={options} showSearch={byWords} {...select} />];
  }
  if (choices) return [key, <ChoiceSelect key={key} choices={choices} {...select} />];
  if (kind !== 'flag') {
    const input = <Input key={key} allowClear maxLength={100} autoComplete="off" placeholder={keyword && t(keyword)} />;
    return [keyword ? 'keyword' : key, input];
  }
  const options = [
    { value: 'true', label: t('common.yes') },
    { value: 'false', label: t('common.no') },
  ];
  return [key, <Select key={key} options={options} {...select} />];
}

/** `wordsField` is that of the picker, if any, which also holds the list's `keyword`. */
const toValues = ({ beginTime, endTime, dates, ...rest }: Filters, wordsField: string | undefined): Filters => ({
  ...rest,
  ...(wordsField && { keyword: undefined, [wordsField]: rest[wordsField] ?? rest.keyword }),
  [rangeField]: beginTime && endTime ? [beginTime, endTime, dates] : undefined,
});

function toFilters({ [rangeField]: range, ...rest }: Filters, wordsField: string | undefined): Filters {
  const words = wordsField &&
    typeof rest[wordsField] === 'string' && { keyword: rest[wordsField], [wordsField]: undefined };
  const [beginTime, endTime, dates] = (range ?? []) as DayRange | [];
  const trimmed = Object.entries({ ...rest, ...words, beginTime, endTime, dates }).map(
    ([name, value]) => [name, typeof value === 'string' ? value.trim() : value] as const,
  );
  return Object.fromEntries(trimmed.filter(([, value]) => value !== undefined && value !== null && value !== ''));
}

/** The filters that are set, but that none of these boxes shows. */
function withoutBox(filters: Filters, boxes: readonly string[], wordsField: string | undefined) {
  const values = toValues(filters, wordsField);
  const boxOf = (name: string) => {
    if (['beginTime', 'endTime', 'dates'].includes(name)) return values[rangeField] ? rangeField : undefined;
    if (name === 'keyword' && wordsField) return filters[wordsField] === undefined ? wordsField : undefined;
    return name;
  };
  return Object.keys(filters).filter((name) => !boxes.some((box) => box === boxOf(name)));
}

/** One row of filters, with the rest behind "expand". Choosing searches at once; typing searches on Enter. */
export function QueryForm({ columns, filters, onSearch, children, shownApart = [] }: Props) {
  const t = useT();
  const inFirstRow = children ? perRow - 1 : perRow;
  const can = useCan();
  const id = useId();
  const [form] = Form.useForm<Filters>();
  const [expanded, setExpanded] = useState<boolean>();
  const wordsField = columns.find(({ pick }) => pick?.from.searchesLists)?.pick?.field;
  useEffect(() => {
    const cleared = Object.keys(form.getFieldsValue(true) as Filters).map((name) => [name, undefined] as const);
    form.setFieldsValue({ ...Object.fromEntries(cleared), ...toValues(filters, wordsField) });
  }, [form, filters, wordsField]);

  const fields = columns.map((column) => {
    const [name, control] = controlOf(column, !!column.pick && can(column.pick.from), t);
    const bounds = column.between && boundsOf(name);
    return { name, bounds, control, title: column.title, typed: control.type === Input };
  });
  // The search box leads here with words that may be in any of several columns.
  if (filters.keyword && !wordsField && !fields.some(({ name }) => name === 'keyword')) {
    const control = <Input allowClear maxLength={100} autoComplete="off" />;
    fields.unshift({ name: 'keyword', bounds: undefined, control, title: t('kit.keyword'), typed: true });
  }
  // A filter that a link has set is never out of sight.
  const isSet = (name: string) => toValues(filters, wordsField)[name] !== undefined;
  const open = expanded ?? fields.slice(inFirstRow).some(({ name, bounds }) => (bounds || [name]).some(isSet));
  const boxes = [...fields.flatMap(({ name, bounds }) => bounds || name), ...shownApart];
  const unseen = withoutBox(filters, boxes, wordsField);
  const widen = () => onSearch(Object.fromEntries(Object.entries(filters).filter(([name]) => !unseen.includes(name))));
  const search = () => onSearch(toFilters(form.getFieldsValue(true) as Filters, wordsField));
  function reset() {
    // A date that could not be read is in its box only, and in no filter.
    form.resetFields();
    onSearch({});
  }

  return (
    <Form
      form={form}
      name={id}
      role="search"
      className="panel query-form"
      onFinish={search}
      onInvalidCapture={() => setExpanded(true)}
      onKeyDown={ignoreComposingEnter}
      onValuesChange={(changed: Filters) =>
        fields.some(({ name, typed }) => name in changed && !(typed && changed[name])) && search()
      }
    >
      <div className="query-fields">
        {children}
        {fields.map(({ name, bounds, control, title }, index) => (
          <Form.Item
            key={name}
            name={bounds ? undefined : name}
            label={title}
            hidden={!open && index >= inFirstRow}
            className={name === rangeField ? 'query-range' : undefined}
          >
            {control}
          </Form.Item>
        ))}
        {unseen.length > 0 && (
          <div className="query-unseen muted">
            {t('kit.narrowed')}
            <Button type="link" size="small" onClick={widen}>
              {t('kit.widen')}
            </Button>
          </div>
        )}
      </div>
      <div className="query-buttons">
        <Button type="primary" htmlType="submit">
          {t('kit.search')}
        </Button>
        <Button onClick={reset}>{t('kit.reset')}</Button>
        {fields.length > inFirstRow && (
          <Button
            type="link"
            icon={open ? <UpOutlined aria-hidden /> : <DownOutlined aria-hidden />}
            iconPlacement="end"
            onClick={() => setExpanded(!open)}
          >
            {t(open ? 'kit.collapse' : 'kit.expand')}
          </Button>
        )}
      </div>
    </Form>
  );
}
