// Decides which backend the console talks to. Nothing else in the console imports the adapter for other backends.
import { fromEnvelope, type Envelope } from '@shared/core/api/request';
import type { Received, Route } from '@shared/core/api/route';
import { adaptOutput, isLostSession, otherBackend } from '@shared/system/other-backend';
import { session } from '@shared/system/session';
import { ownBackend, useServer } from '../state/backend';
import { transmit } from './transport';

/** An integer that is too large for a number, such as a 64-bit id, stays text so that it keeps its digits. */
const parseJson = (text: string): unknown =>
  JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
      ? context?.source
      : value,
  );

export function parseEnvelope(text: string): Envelope {
  const envelope = { ...(parseJson(text || '{}') as Envelope) };
  return isLostSession(envelope) ? { code: 401 } : envelope;
}

/** A route's output, as its contract describes it. */
export function outputOf(route: Route, envelope: Envelope) {
  // This reply identifies another backend too, and no page may open before that is known.
  if (route === session.info && !('factory' in envelope))
    useServer.setState(({ backend = otherBackend }) => ({ backend }));
  return adaptOutput(route, fromEnvelope(route, envelope));
}

let asking: Promise<void> | undefined;

/** Undefined if another backend answers. */
async function askHealth() {
  const response = await transmit({ url: session.health.path, validateStatus: (status) => status < 500 }, () => false);
  const envelope = String(response.data).startsWith('{') ? parseEnvelope(String(response.data)) : {};
  // Our server, while it cannot reach its database.
  if (envelope.error?.startsWith?.('common.error.')) throw new Error(envelope.error);
  const health = envelope.data as Received<typeof session.health> | null | undefined;
  return health?.product === 'toolcrib' ? health : undefined;
}

async function identify() {
  try {
    const health = await askHealth();
    useServer.setState(health ? { backend: ownBackend, health } : { backend: otherBackend });
  } catch {
    // Unreachable for now. The next caller asks again.
    asking = undefined;
  }
}

export const identifyBackend = () => (asking ??= identify());

/** Our server may have been upgraded since it was identified. */
export async function recheckVersion() {
  if (!useServer.getState().health) return;
  const health = await askHealth().catch(() => undefined);
  if (health) useServer.setState({ health });
}
