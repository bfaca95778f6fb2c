import type { ReactNode } from 'react';
import type * as z from 'zod';
import type { timeline } from '@shared/production/demand';
import { History } from '@renderer/kit/History';
import { DeliveryLink, LotLink } from '../lots/cells';

type Entry = z.input<typeof timeline>[number];

/** `text`, with `link` in the place of `word`, which stands at `at`. The text before it is left to `before`. */
const withLink = (text: string, at: number, word: string, link: ReactNode, before: (text: string) => ReactNode) =>
  word && at >= 0 ? (
    <>
      {before(text.slice(0, at))}
      {link}
      {text.slice(at + word.length)}
    </>
  ) : (
    before(text)
  );

// In every language a shipment's sentence names the lot first and ends with the delivery note.
const linked = ({ what, lot, deliveryNote }: Entry) =>
  withLink(what, what.lastIndexOf(deliveryNote), deliveryNote, <DeliveryLink deliveryNote={deliveryNote} />, (start) =>
    withLink(start, start.indexOf(lot), lot, <LotLink code={lot} />, (plain) => plain),
  );

/** An order's timeline, in which each lot number and delivery note leads to its trace. */
export const TracedHistory = ({ entries }: { entries: readonly Entry[] }) => (
  <History entries={entries.map((entry) => ({ ...entry, what: linked(entry) }))} />
);
