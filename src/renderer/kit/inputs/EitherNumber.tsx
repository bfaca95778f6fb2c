import { Form } from 'antd';
import { NumberInput, type NumberInputProps } from './NumberInput';

/** One of two fields that say the same, such as a unit price and an amount. Typing in it empties the other. */
export function EitherNumber({ other, onChange, ...input }: NumberInputProps & { other: string }) {
  const form = Form.useFormInstance();
  return (
    <NumberInput
      {...input}
      onChange={(value) => {
        form.setFields([{ name: other, value: undefined, errors: [] }]);
        onChange?.(value);
      }}
    />
  );
}
