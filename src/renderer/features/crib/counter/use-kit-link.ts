import { useEffect } from 'react';
import { idIn, useAddress } from '@renderer/kit/address';
import type { Input } from './state';

/** "Issue kit" leads here with a job in the address. It is used once, so that Back or a reload lists nothing again. */
export function useKitLink(send: (input: Input) => void) {
  const { params, change } = useAddress();
  const [orderId, planId, userId] = ['orderId', 'planId', 'userId'].map((name) => idIn(params, name));
  const name = params.get('orderCode') ?? '';
  useEffect(() => {
    if (!orderId || !planId) return;
    send({ kind: 'kit', order: { id: orderId, name }, planId, userId });
    change({ orderId: null, orderCode: null, planId: null, userId: null }, { replace: true });
  }, [orderId, name, planId, userId, send, change]);
}
