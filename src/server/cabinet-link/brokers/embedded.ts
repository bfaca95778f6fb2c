import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { createServer as createTlsServer, TLSSocket } from 'node:tls';
import { Aedes, type AuthenticateError, type Client } from 'aedes';
import { downKinds, downTopic, maxMessageBytes, readUpTopic, upTopic } from '@shared/cabinet-link/protocol';
import { megabyte } from '@shared/core/files';
import { minute } from '@shared/core/time';
import type { Services } from '@server/core/context';
import type { Credentials } from '@server/core/http/own-certificate';
import { divertPlainCallers } from '@server/core/http/plain-callers';
import { Refusal } from '@server/core/refusal';
import { findLinked, linkedCabinets, matchesSecret } from '../cabinets/linked';
import { notePlainRefused } from '../presence';
import type { Broker, BrokerListener } from './broker';

/**
 * Follows the framing of an MQTT stream, and calls `onTooLarge` at the header of a packet above `limit`. aedes would
 * buffer all of it, up to 256 MB, before any of its hooks ran.
 */
export function watchPacketSizes(limit: number, onTooLarge: (size: number) => void) {
  /** Bytes of the present packet's body that are still to come. */
  let remaining = 0;
  /** How many bytes of a header have been read: its type, then up to four of its length, seven bits each. */
  let headerBytes = 0;
  let size = 0;

  return (chunk: Uint8Array) => {
    for (let index = 0; index < chunk.length;) {
      if (remaining > 0) {
        const skipped = Math.min(remaining, chunk.length - index);
        [remaining, index] = [remaining - skipped, index + skipped];
        continue;
      }
      const byte = chunk[index++] ?? 0;
      if ((headerBytes += 1) === 1) continue;
      size += (byte & 0x7f) * 128 ** (headerBytes - 2);
      if (byte & 0x80 && headerBytes < 5) continue;
      if (size > limit) return onTooLarge(size);
      [remaining, headerBytes, size] = [size, 0, 0];
    }
  };
}

export interface Listening {
  host: string;
  port: number;
  tls?: () => Promise<Credentials>;
}

/** A message between the limit and this is read, and refused with a reply. A larger one ends its connection. */
const largestPacket = 8 * maxMessageBytes;
const mostUnread = 4 * megabyte;
const mostConnections = 5000;
const warningsPerMinute = 30;

const connectError = (returnCode: 3 | 4 | 5) => Object.assign(new Error(), { returnCode }) as AuthenticateError;

function addressesOf({ host, tls }: Listening, port: number) {
  const own = Object.values(networkInterfaces()).flatMap((all) => all ?? []);
  const lan = own.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
  const hosts = (host === '0.0.0.0' || host === '::') && lan.length > 0 ? lan : [host];
  return hosts.map((one) => `${tls ? 'mqtts' : 'mqtt'}://${one.includes(':') ? `[${one}]` : one}:${port}`);
}

/** The server's own broker. A client is the cabinet whose serial number and secret it shows, and reaches only its topics. */
export async function openEmbeddedBroker(
  services: Services,
  where: Listening,
  listener: BrokerListener,
): Promise<Broker> {
  const { database, log, clock } = services;
  const credentials = await where.tls?.();
  const admitted = new Map<Client, string>();
  let warnings = { since: 0, count: 0 };

  function warn(client: Client | null, problem: string) {
    if (Math.abs(clock() - warnings.since) > minute) warnings = { since: clock(), count: 0 };
    if ((warnings.count += 1) > warningsPerMinute) return;
    log.warn({ cabinet: client?.id?.slice(0, 40), ip: (client?.conn as Socket | undefined)?.remoteAddress }, problem);
  }

  const lacksEncryption = (client: Client, { allowsPlain }: { allowsPlain: number }) =>
    !!credentials && !(client.conn instanceof TLSSocket) && !allowsPlain;

  /** Resolves to the error that refuses the client, if any. */
  async function admit(client: Client, serial = '', secret: Buffer = Buffer.alloc(0)) {
    const cabinet = /^[\w.-]+$/.test(serial) ? await findLinked(database.reader, serial) : undefined;
    if (!cabinet || !matchesSecret(secret, cabinet.hash)) {
      warn(client, 'a cabinet was refused: wrong serial number or secret');
      return connectError(4);
    }
    if (lacksEncryption(client, cabinet)) {
      warn(client, 'a cabinet was refused: it does not use TLS, and is not allowed to connect without it');
      if (!cabinet.plainRefused) await notePlainRefused(services, cabinet.id);
      return connectError(5);
    }
    if (!client.conn.destroyed) admitted.set(client, cabinet.hash);
    return null;
  }

  const aedes = await Aedes.createBroker({
    connectTimeout: 10_000,
    drainTimeout: 10_000,
    maxClientsIdLength: 40,
    // With a limit, deliveries to a cabinet that has stopped reading would use it up for all.
    concurrency: 0,
    authorizeForward(client, packet) {
      if (client.conn.writableLength < mostUnread) return packet;
      warn(client, 'a cabinet was disconnected: it does not read its messages');
      return void client.conn.destroy();
    },
    // With an id of its own choosing one cabinet could end another's connection. Nothing is kept between connections.
    preConnect(_client, packet, done) {
      Object.assign(packet, { clientId: packet.username ?? '', clean: true });
      done(null, true);
    },
    authenticate(client, serial, secret, done) {
      admit(client, serial, secret as Buffer | undefined).then(
        (error) => done(error, !error),
        () => done(connectError(3), false),
      );
    },
    authorizePublish(client, packet, done) {
      if (!client || readUpTopic(packet.topic)?.serial !== client.id) {
        warn(client, 'a cabinet was disconnected: it published outside its own topics');
        return done(new Error('not its own topic'));
      }
      // Heard here, and not as a subscriber, since this is where a client's messages still are in their order.
      packet.retain = false;
      listener(packet.topic, Buffer.from(packet.payload), false);
      done();
    },
    authorizeSubscribe(client, subscription, done) {
      const isOwn = [...downKinds, '+' as const, '#' as const].some(
        (kind) => subscription.topic === downTopic(client.id, kind),
      );
      if (!isOwn) warn(client, 'a cabinet was refused a subscription outside its own topics');
      done(null, isOwn ? subscription : null);
    },
  });

  const sockets = new Set<Socket>();
  function accept(socket: Socket) {
    const client = aedes.handle(socket.setNoDelay());
    const tooLarge = (size: number) => {
      if (admitted.has(client)) listener(upTopic(client.id, '+'), size, false);
      else warn(client, 'a connection was ended: its packet was too large');
      socket.destroy();
    };
    socket.on('data', watchPacketSizes(largestPacket, tooLarge)).once('close', () => admitted.delete(client));
  }

  function encryptedServer({ keys, keepFresh }: Credentials) {
    const encrypted = createTlsServer({ ...keys, handshakeTimeout: 10_000 }, accept);
    keepFresh?.(encrypted);
    divertPlainCallers(encrypted, accept);
    return encrypted;
  }

  const server = credentials ? encryptedServer(credentials) : createServer(accept);
  server.maxConnections = mostConnections;
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  async function close() {
    server.close();
    await new Promise<void>((closed) => aedes.close(closed));
    for (const socket of sockets) socket.destroy();
  }

  const { host, port } = where;
  await once(server.listen(port, host), 'listening').catch(async ({ code = '' }: NodeJS.ErrnoException) => {
    await close();
    throw new Refusal('link.error.cannotListen', { host, port, cause: code });
  });

  const listening = server.address() as AddressInfo;
  return {
    // The PC may get a new address while the broker runs.
    get addresses() {
      return addressesOf(where, listening.port);
    },
    problem: () => undefined,
    publish: (topic, payload) =>
      aedes.publish({ cmd: 'publish', topic, payload, qos: 1, retain: false, dup: false }, () => undefined),
    async reviewClients() {
      const before = [...admitted];
      const current = await linkedCabinets(database.reader).execute();
      const bySerial = new Map(current.map((cabinet) => [cabinet.serialNumber, cabinet]));
      for (const [client, hash] of before) {
        const cabinet = bySerial.get(client.id);
        if (cabinet?.hash !== hash || lacksEncryption(client, cabinet)) client.close();
      }
    },
    close,
  };
}
