// The people and products that the counter offers for typed words.
import { createStore } from 'zustand';
import type { Received, Sent } from '@shared/core/api/route';
import { readsAsQuantity, scanKey } from '@shared/core/scan-text';
import { counterSearch } from '@shared/crib/counter-search';
import { call } from '@renderer/api/call';
import type { Pace } from '@renderer/kit/inputs/scanner-keys';

type Found = Received<typeof counterSearch.find>;

export type Offer =
  | ({ kind: 'person' } & Found['people'][number])
  | ({ kind: 'product'; id: number } & Found['products'][number]);

export interface OfferList {
  text: string;
  offers: Offer[];
  more: boolean;
  /** The row that Enter chooses. */
  cursor?: number;
  /** An arrow key has moved the cursor. */
  steered?: boolean;
  /** When it was put up as the answer to an Enter, rather than while the text was typed. */
  askedAt?: number;
  /** The text may have been a stranger's badge, so nobody is at the counter any more. */
  doubtful?: boolean;
}

/** Longer than any scanner waits between two keys, so a list that shows before the Enter proves a hand. */
const typingPause = 160;

const longestSearch = 100;

/** Whether text that is no known code could be a stranger's badge, and not words that someone typed. */
export function mayBeBadge(text: string, pace: Pace) {
  if (pace === 'scanner' || /^\d+$/.test(scanKey(text))) return true;
  return pace === 'unsure' && /\d/.test(text) && !/[\s\p{Script=Han}]/u.test(text);
}

/** A size together with a word is nobody's name or badge. */
export const namesProduct = (text: string) => /\d/.test(text) && /[\s\p{Script=Han}]/u.test(text);

/** The offer that the words can only mean. While nobody is at the counter, that is a person. */
export function onlyOffer({ offers, more }: OfferList, hasPerson: boolean) {
  const exact = offers.filter((offer) => offer.kind === 'person' && offer.exact);
  const possible = offers.filter(({ kind }) => hasPerson || kind === 'person');
  if (!hasPerson && exact.length === 1) return exact[0];
  return possible.length === 1 && !more ? possible[0] : undefined;
}

export function createOffers(atCounter: () => Omit<Sent<typeof counterSearch.find>, 'text'>) {
  const store = createStore<{ list?: OfferList }>(() => ({}));
  const show = (list?: OfferList) => store.setState({ list });
  let timer: ReturnType<typeof setTimeout> | undefined;
  let latest = '';

  /** Nothing for a quantity. Once someone is at the counter, products come before people who match only in part. */
  async function find(text: string): Promise<OfferList | undefined> {
    if (!text || text.length > longestSearch || readsAsQuantity(text)) return undefined;
    const asked = { ...atCounter(), text };
    const { people, products, more } = await call(counterSearch.find, asked, { quiet: true });
    const persons = people.map((person): Offer & { exact: boolean } => ({ kind: 'person', ...person }));
    const leads = ({ exact }: { exact: boolean }) => exact || !asked.userId;
    const offers = [
      ...persons.filter(leads),
      ...products.map((product): Offer => ({ kind: 'product', id: product.productId, ...product })),
      ...persons.filter((person) => !leads(person)),
    ];
    return { text, offers, more, cursor: offers.length > 0 ? 0 : undefined };
  }

  function clear() {
    clearTimeout(timer);
    latest = '';
    show();
  }

  return {
    store,
    find,
    show,
    clear,
    /** Follows the field. The list of the earlier text stays up meanwhile, but Enter does not choose from it. */
    follow(text: string) {
      if (!text) return clear();
      if (store.getState().list?.askedAt) show();
      clearTimeout(timer);
      latest = text;
      async function offer() {
        // A failure is told when Enter is pressed.
        const list = await find(text).catch(() => undefined);
        if (latest === text) show(list);
      }
      timer = setTimeout(() => void offer(), typingPause);
    },
    /** False if there is nothing to move in. */
    move(step: 1 | -1) {
      const { list } = store.getState();
      if (!list?.offers.length) return false;
      const from = list.cursor ?? (step === 1 ? -1 : 0);
      show({ ...list, cursor: (from + step + list.offers.length) % list.offers.length, steered: true });
      return true;
    },
  };
}

export type Offers = ReturnType<typeof createOffers>;
