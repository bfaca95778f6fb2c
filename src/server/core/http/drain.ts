import type { FastifyInstance } from 'fastify';

/** How long the requests that are under way have to end, once the server is closing. */
export const drainingTime = 10_000;

/** Makes `app.close()` wait for the requests under way, but not for ever, and not for connections that carry none. */
export function drainOnClose(app: FastifyInstance) {
  let underWay = 0;
  let timer: NodeJS.Timeout | undefined;

  app.addHook('onRequest', (_request, reply, done) => {
    underWay += 1;
    // Sending a static file takes all ten listeners that Node allows before it warns of a leak.
    reply.raw.setMaxListeners(reply.raw.getMaxListeners() + 1);
    reply.raw.once('close', () => (underWay -= 1));
    done();
  });
  app.addHook('preClose', async () => {
    const deadline = performance.now() + drainingTime;
    timer = setInterval(() => {
      if (underWay === 0 || performance.now() > deadline) app.server.closeAllConnections();
    }, 20).unref();
  });
  app.addHook('onClose', async () => clearInterval(timer));
}
