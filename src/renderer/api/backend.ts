import { create } from 'zustand';
import type { Envelope } from '@shared/core/api/request';
import type { Received } from '@shared/core/api/route';
import { offeredElsewhere, type Capability } from '@shared/system/other-backend';
import { session } from '@shared/system/session';
import { parseJson, transmit } from './transport';

type Health = Received<typeof session.health>;

/** What the server says of itself. `known` with no `health` is a backend other than ours. */
export const useBackend = create<{ known: boolean; health?: Health }>(() => ({ known: false }));

const isOwn = ({ known, health }: ReturnType<typeof useBackend.getState>) => !known || !!health;

/** False on another backend, where a page leaves out the fields and buttons that only our server has. */
export const useOwnBackend = () => useBackend(isOwn);

/** The same, for code outside a component. */
export const isOwnBackend = () => isOwn(useBackend.getState());

/** Whether the backend has a route, or any use for a permission. */
export function useOffered(): (what: Capability) => boolean {
  const own = useOwnBackend();
  return (what) => own || offeredElsewhere(what);
}

let asking: Promise<void> | undefined;

async function ask() {
  try {
    const response = await transmit(
      { url: session.health.path, validateStatus: (status) => status < 500 },
      () => false,
    );
    const envelope = String(response.data).startsWith('{') ? (parseJson(String(response.data)) as Envelope) : {};
    // Ours, without its database.
    if (envelope.error?.startsWith?.('common.error.')) throw new Error(envelope.error);
    const health = envelope.data as Partial<Health> | undefined;
    useBackend.setState({ known: true, health: health?.product === 'toolcrib' ? (health as Health) : undefined });
  } catch {
    // Unreachable for now. The next caller asks again.
    asking = undefined;
  }
}

export const identifyBackend = () => (asking ??= ask());
