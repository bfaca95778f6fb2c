import { once } from 'node:events';
import { createServer, request as forward, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { apiBase } from '@shared/core/api/route';
import { wall, type WallData } from '@shared/boards/wall';
import { session } from '@shared/system/session';

/**
 * Stands in front of a server, and feeds a wall the boards that `next` makes as fast as it asks for them. The server
 * itself pushes at most one change every 60 ms, so its 10,000 updates would take over ten minutes.
 */
export async function startReplay(server: string, next: () => WallData) {
  let stream: ServerResponse | undefined;
  let playing: { left: number; done: () => void } | undefined;
  const push = () => stream?.write('data: ["stock"]\n\n');

  const relay = createServer((request, response) => {
    const [path] = request.url.split('?');
    if (path === apiBase + session.events.path) {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      push();
    } else if (path === apiBase + wall.path) {
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ code: 200, data: next() }));
      if (playing && (playing.left -= 1) > 0) push();
      else playing?.done();
    } else {
      const { method, headers } = request;
      const onward = forward(server + request.url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      request.pipe(onward.on('error', () => response.destroy()));
    }
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => relay.close().closeAllConnections());

  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    play: (updates: number) =>
      new Promise<void>((done) => {
        playing = { left: updates, done };
        push();
      }),
  };
}
