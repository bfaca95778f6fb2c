import { useEffect, useEffectEvent } from 'react';
import { useShowing } from '../state/showing';
import { useAddress } from './address';

/** Opens the record that a link names in a parameter, and takes that out of the address so that it opens only once. */
export function useLinked(name: string, open: (value: string) => void) {
  const { params, change } = useAddress();
  const showing = useShowing();
  const linked = params.get(name);
  const follow = useEffectEvent((value: string) => {
    open(value);
    change({ [name]: undefined }, { replace: true });
  });
  useEffect(() => (showing && linked ? follow(linked) : undefined), [linked, showing]);
}
