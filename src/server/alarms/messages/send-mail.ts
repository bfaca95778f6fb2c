import type { Socket } from 'node:net';
import type { Row } from '@server/core/db/schema';
import { redacted, type Failure, type Sender } from './letter';

/** Some providers say "too many" with the code for "never": QQ Mail's is `550 Connection frequency limited`. */
const tooMany = /frequency limit|rate limit|too many (messages|mails|connections)|sending (limit|quota)/i;

function failureOf(error: unknown, channel: Row<'channel'>): Failure {
  const { code, responseCode = 0, message } = error as Error & { code?: string; responseCode?: number };
  const params = { host: `${channel.host}:${channel.port}`, detail: redacted(message || (code ?? ''), channel) };
  // A mail server's 4xx means "later", and its 5xx "no".
  const permanent = responseCode >= 500;
  // First, since QQ Mail's answer to a wrong password mentions its limit too.
  if (code === 'EAUTH') return { cause: { key: 'delivery.cause.signIn', params }, permanent };
  if (responseCode > 0 && tooMany.test(message)) return { cause: { key: 'delivery.cause.throttled', params } };
  if (responseCode > 0) return { cause: { key: 'delivery.cause.refused', params }, permanent };
  const insecure = code === 'ETLS' || /certificate|ssl|tls/i.test(message);
  return { cause: { key: insecure ? 'delivery.cause.encryption' : 'delivery.cause.unreachable', params } };
}

export const sendMail: Sender = async (channel, { subject, text }, addresses, { signal, dialer }) => {
  const { host, port, security, account, secret, sender } = channel;
  const { createTransport } = await import('nodemailer');
  // Our own socket, since nodemailer has no other way to be cut off.
  let connection: Socket | undefined;
  try {
    connection = await dialer.open(host, port, signal);
    const transport = createTransport({
      connection,
      host,
      port,
      secure: security === 'tls',
      requireTLS: security === 'starttls',
      ignoreTLS: security === 'none',
      tls: security === 'none' ? undefined : { secureContext: dialer.trusted() },
      auth: account ? { user: account, pass: secret } : undefined,
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    const to = addresses.map((address) => ({ name: '', address }));
    await transport.sendMail({ from: { name: 'toolcrib', address: sender }, to, subject, text });
    return undefined;
  } catch (error) {
    return failureOf(error, channel);
  } finally {
    connection?.destroy();
  }
};
