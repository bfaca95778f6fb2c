import { Button, Form, Input, type InputProps } from 'antd';
import { followingSizes, readSizes } from '@shared/catalogue/read-sizes';
import { lengthKeys, sizeKeys, type SizeKey } from '@shared/catalogue/sizes';
import type { Translate } from '@shared/core/i18n/messages';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useT } from '@renderer/state/i18n';

type Values = Partial<Record<SizeKey | 'specification', string | number | null>>;

const statedIn = (specification: unknown) => readSizes(typeof specification === 'string' ? specification : '');

/** Fills in the sizes that the text states while it is typed. */
export function SpecificationInput({ onChange, ...input }: InputProps) {
  const form = Form.useFormInstance<Values>();
  return (
    <Input
      {...input}
      autoComplete="off"
      onChange={(event) => {
        const values = form.getFieldsValue(true) as Values;
        form.setFieldsValue(followingSizes(values, statedIn(input.value).sizes, statedIn(event.target.value).sizes));
        onChange?.(event);
      }}
    />
  );
}

/** The sizes as they will be saved, and the question that a number with two meanings raises. */
export function SizeSummary() {
  const t = useT();
  const form = Form.useFormInstance<Values>();
  const values = Form.useWatch((all: Values) => all, { form, preserve: true }) ?? {};
  const { unclear } = statedIn(values.specification);
  const known = sizeKeys.filter((key) => values[key]).map((key) => `${t(`product.size.${key}`)} ${values[key]}`);
  const isOpen = unclear && !values.cuttingLength && !values.overallLength;
  return (
    <>
      {known.join(' · ')}
      {isOpen && (
        <div>
          {t('product.size.which', { value: unclear })}
          {(['cuttingLength', 'overallLength'] as const).map((key) => (
            <Button key={key} type="link" size="small" onClick={() => form.setFieldValue(key, unclear)}>
              {t(`product.size.${key}`)}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

export const sizeInputs = (field: FieldBuilder<SizeKey>, t: Translate) => [
  ...lengthKeys.map((key) => field.number(key, { label: t(`product.size.${key}`), suffix: 'mm' })),
  field.number('flutes'),
  field.number('cuttingEdges'),
  field.text('thread'),
];

/** A size that is left out would follow the specification, so an emptied one is sent as null. */
export const withEmptySizes = <Input extends Values>(values: Input) => ({
  ...values,
  ...Object.fromEntries(sizeKeys.map((key) => [key, values[key] ?? null])),
});
