import { NumberInput, type NumberInputProps } from './NumberInput';

/** What a count that is being typed adds to a sum. */
export const typedCount = (typed: unknown) => (typeof typed === 'number' ? typed : 0);

/** Shows `rest` until someone types a number of their own. */
export function RestInput({
  rest,
  onTyped,
  value,
  onChange,
  ...input
}: NumberInputProps & { rest?: number; onTyped: () => void }) {
  return (
    <NumberInput
      {...input}
      value={rest ?? value}
      onChange={(typed) => {
        onTyped();
        onChange?.(typed);
      }}
    />
  );
}
