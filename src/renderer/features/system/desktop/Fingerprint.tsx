/** In the same two lines wherever it is shown, so that two screens are easily compared. */
export function Fingerprint({ value }: { value: string }) {
  const half = Math.ceil(value.length / 2);
  return (
    <code style={{ display: 'block', fontSize: 13 }}>
      {value.slice(0, half)}
      <br />
      {value.slice(half)}
    </code>
  );
}
