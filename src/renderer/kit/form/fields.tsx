import { Input, Radio, Switch } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import type { Choices } from '@shared/core/api/choices';
import type { OptionsRoute } from '@shared/core/api/options';
import type { Translate } from '@shared/core/i18n/messages';
import { ChoiceSelect, optionsOf } from '../inputs/ChoiceSelect';
import { DateInput } from '../inputs/DateInput';
import { ImageUpload } from '../inputs/ImageUpload';
import { NumberInput, type NumberInputProps } from '../inputs/NumberInput';
import { Picker } from '../inputs/Picker';
import { TimeRange, TimeSelect } from '../inputs/TimeSelect';

interface FieldOptions {
  /** By default, the field's label in the route's area. */
  label?: string;
  /** A line of help under the control. */
  hint?: ReactNode;
  /** Takes a whole row. */
  wide?: boolean;
  /** By default, whether the contract needs it. */
  required?: boolean;
  disabled?: boolean;
}

interface Field extends FieldOptions {
  name: string;
  control: ReactElement;
  /** Behind the form's "More". */
  folded?: boolean;
}

/** Lets a list of fields say `condition && field`. */
export type MaybeField = Field | false | null | undefined;

type Limits = Pick<NumberInputProps, 'min' | 'suffix' | 'placeholder'>;

/** Builds the fields of a form. `Name` is the route's input fields, so a misspelt one does not compile. */
export function fieldBuilder<Name extends string>(t: Translate) {
  const custom = (name: Name, control: ReactElement, options?: FieldOptions): Field => ({ name, control, ...options });

  const numeric = (name: Name, { min, suffix, placeholder, ...options }: FieldOptions & Limits = {}) =>
    custom(
      name,
      <NumberInput min={min} suffix={suffix} placeholder={placeholder} disabled={options.disabled} />,
      options,
    );

  return {
    custom,
    /** Fields that few people need. They show when asked for, or when one of them is refused. */
    more: (fields: MaybeField[]): MaybeField[] => fields.map((field) => field && { ...field, folded: true }),
    text: (name: Name, { placeholder, ...options }: FieldOptions & { placeholder?: string } = {}) =>
      custom(name, <Input autoComplete="off" placeholder={placeholder} disabled={options.disabled} />, options),
    password: (name: Name, options?: FieldOptions) =>
      custom(name, <Input.Password autoComplete="new-password" />, options),
    note: (name: Name, options?: FieldOptions) =>
      custom(name, <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} />, { wide: true, ...options }),
    number: (name: Name, options?: FieldOptions & Limits) => numeric(name, options),
    money: (name: Name, options?: FieldOptions & Limits) => numeric(name, { suffix: t('kit.yuan'), ...options }),
    flag: (name: Name, options?: FieldOptions) =>
      custom(name, <Switch disabled={options?.disabled} />, { required: false, ...options }),
    image: (name: Name, options?: FieldOptions) =>
      custom(name, <ImageUpload disabled={options?.disabled} />, { wide: true, ...options }),
    date: (name: Name, options?: FieldOptions) => custom(name, <DateInput disabled={options?.disabled} />, options),
    dateTime: (name: Name, options?: FieldOptions) =>
      custom(name, <DateInput withTime disabled={options?.disabled} />, options),
    time: (name: Name, { step, ...options }: FieldOptions & { step?: number } = {}) =>
      custom(name, <TimeSelect step={step} disabled={options.disabled} />, options),
    timeRange: (name: Name, { step, ...options }: FieldOptions & { step?: number } = {}) =>
      custom(name, <TimeRange step={step} disabled={options.disabled} />, options),

    /** A few choices show as radio buttons, more as a drop-down list. */
    choice<Value extends string>(
      name: Name,
      choices: Choices<Value>,
      { only = choices.values, ...options }: FieldOptions & { only?: readonly Value[] } = {},
    ) {
      const { disabled, wide } = options;
      const asRadios = only.length <= (wide ? 4 : 2);
      return custom(
        name,
        asRadios ? (
          <Radio.Group disabled={disabled} options={optionsOf(choices, t, only)} />
        ) : (
          <ChoiceSelect disabled={disabled} choices={choices} only={only} />
        ),
        options,
      );
    },

    picker: (
      name: Name,
      from: OptionsRoute,
      { multiple, placeholder, ...options }: FieldOptions & { multiple?: boolean; placeholder?: string } = {},
    ) =>
      custom(
        name,
        <Picker from={from} multiple={multiple} placeholder={placeholder} disabled={options.disabled} />,
        options,
      ),
  };
}

export type FieldBuilder<Name extends string> = ReturnType<typeof fieldBuilder<Name>>;
