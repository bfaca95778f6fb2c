import { Typography } from 'antd';
import { useState } from 'react';
import { useT } from '../../state/i18n';
import { NumberInput, type NumberInputProps } from './NumberInput';

interface Props extends Omit<NumberInputProps, 'onChange' | 'max'> {
  min: number;
  max: number;
  /** Null while the text is no whole number in the range. */
  onChange: (value: number | null) => void;
}

/** For a number outside a form, where no contract refuses it. What does not fit stays as typed, with the reason beside it. */
export function WholeNumberInput({ value, onChange, min, max, ...input }: Props) {
  const t = useT();
  const [unfit, setUnfit] = useState<{ typed: NumberInputProps['value'] }>();
  const isWrong = unfit?.typed !== undefined;
  return (
    <>
      <NumberInput
        {...input}
        min={min}
        status={isWrong ? 'error' : undefined}
        aria-invalid={isWrong}
        value={unfit ? unfit.typed : value}
        onChange={(typed) => {
          const fits = typeof typed === 'number' && Number.isInteger(typed) && typed >= min && typed <= max;
          setUnfit(fits ? undefined : { typed });
          onChange(fits ? typed : null);
        }}
      />
      {isWrong && (
        <Typography.Text type="danger" role="alert">
          {' '}
          {t('kit.wholeNumber', { min, max })}
        </Typography.Text>
      )}
    </>
  );
}
