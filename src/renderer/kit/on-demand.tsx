import { useLayoutEffect, useState, type ComponentType, type ReactNode } from 'react';

/**
 * A component whose code loads when it is first shown, or at `preload`. React's own `lazy` would hold it back until its
 * placeholder had been up for 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder: ReactNode = null,
) {
  let outcome: { Loaded: ComponentType<Props> } | { error: unknown } | undefined;
  let loading: Promise<unknown> | undefined;
  const preload = () =>
    (loading ??= load().then(
      (module) => (outcome = { Loaded: module.default }),
      (error: unknown) => (outcome = { error }),
    ));

  function OnDemand(props: Props) {
    const [known, setKnown] = useState(outcome);
    useLayoutEffect(() => void preload().then(() => setKnown(outcome)), []);
    if (!known) return placeholder;
    if ('error' in known) throw known.error;
    return <known.Loaded {...props} />;
  }
  return Object.assign(OnDemand, { preload });
}
