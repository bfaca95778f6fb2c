import type { Socket } from 'node:net';
import type { Server } from 'node:tls';

/** The first byte of every TLS connection. */
const handshake = 0x16;
const firstByteTimeout = 10_000;

/** Hands `onPlain` the connections to a TLS server that do not speak TLS. Returns what ends those that are still silent. */
export function divertPlainCallers(server: Server, onPlain: (socket: Socket) => void) {
  const [startTls] = server.listeners('connection') as ((socket: Socket) => void)[];
  if (!startTls) throw new Error('A TLS server listens for its own connections');
  const silent = new Set<Socket>();

  server.off('connection', startTls).on('connection', (socket: Socket) => {
    const end = () => socket.destroy();
    const timer = setTimeout(end, firstByteTimeout).unref();
    silent.add(socket);
    socket.on('error', end).once('close', () => silent.delete(socket));
    socket.once('readable', () => {
      clearTimeout(timer);
      silent.delete(socket);
      const first = socket.read() as Buffer | null;
      if (!first) return void end();
      socket.unshift(first);
      if (first[0] === handshake) startTls.call(server, socket);
      // A tick later the stream knows that nobody waits for `readable` any more, and can flow.
      else setImmediate(() => socket.destroyed || onPlain(socket));
    });
  });
  return () => silent.forEach((socket) => socket.destroy());
}
