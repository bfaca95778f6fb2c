import { createParser } from 'eventsource-parser';
import { session } from '@shared/system/session';
import type { Client } from './client';

/** Opens a client's event stream. `next` resolves to the next event's topics, or to null once the stream ends. */
export async function listenTo(client: Client) {
  const { body } = await client.request(session.events);
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  const events: string[][] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });

  return async function next() {
    while (events.length === 0) {
      const { done, value } = await reader.read();
      if (done) return null;
      parser.feed(value);
    }
    return events.shift();
  };
}
