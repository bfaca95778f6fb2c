// A tool list while it is being typed.
import { measuredPerEdge, type MeasuredLife } from '@shared/tooling/proposal';
import { nextTNumber, readTNumber, tName } from '@shared/tooling/t-numbers';
import type { SetupSheet } from '@shared/tooling/tool-lists';
import { productTitle } from '@shared/catalogue/products';

export type Operation = SetupSheet['operations'][number];
export type Line = Operation['lines'][number];

/** Text that is no number stays as typed, for the server to refuse by name. */
type Typed = number | string | undefined;

export interface Draft {
  key: number;
  tNumber: string;
  productId?: number;
  title?: string;
  lent?: boolean;
  disabled?: boolean;
  mounted?: Typed;
  /** Undefined until the product's usual number has been read. */
  edges?: Typed;
  piecesPerEdge?: Typed;
  note: string;
  /** What the server said of it, by field, until it is edited. */
  refused?: Record<string, string>;
}

let lastKey = 0;
export const newDraft = (values: Partial<Draft> = {}): Draft => ({
  key: (lastKey += 1),
  tNumber: '',
  note: '',
  ...values,
});

export const draftOf = (line: Line) =>
  newDraft({
    tNumber: tName(line.tNumber),
    productId: line.productId,
    title: productTitle(line),
    lent: line.lent,
    disabled: !line.enabled,
    mounted: line.mounted,
    edges: line.edges,
    piecesPerEdge: line.piecesPerEdge ?? undefined,
    note: line.note,
  });

export const isBlank = ({ tNumber, productId, mounted, edges, piecesPerEdge, note }: Draft) =>
  !tNumber.trim() && !productId && !note.trim() && [mounted, edges, piecesPerEdge].every((one) => one === undefined);

/** There is always an empty line at the end to type in. */
export function withBlank(drafts: readonly Draft[]) {
  const last = drafts.at(-1);
  return last && isBlank(last) ? [...drafts] : [...drafts, newDraft()];
}

const numbersOf = (drafts: readonly Draft[]) => drafts.flatMap(({ tNumber }) => readTNumber(tNumber) ?? []);
export const nextName = (drafts: readonly Draft[]) => tName(nextTNumber(numbersOf(drafts)));

/** Each added line keeps its T number where that is free. */
export function withAdded(drafts: readonly Draft[], added: readonly Draft[]) {
  const kept = drafts.filter((draft) => !isBlank(draft));
  const taken = numbersOf(kept);
  const all = [...kept, ...added.map((one) => ({ ...one }))];
  const unnumbered = all.slice(kept.length).filter((one) => numbersOf([one]).every((number) => taken.includes(number)));
  for (const draft of unnumbered) draft.tNumber = '';
  for (const draft of unnumbered) draft.tNumber = nextName(all);
  return withBlank(all);
}

export type LifeOf = (productId?: number) => MeasuredLife | undefined;

const countIn = (typed: Typed) => (typeof typed === 'number' && typed >= 1 ? typed : 1);

/** The measured life in pieces per edge, by what the list now says is mounted and can be turned. */
export function measuredFor({ productId, lent }: Draft, drafts: readonly Draft[], lifeOf: LifeOf) {
  const life = !lent && lifeOf(productId);
  if (!life) return undefined;
  const own = drafts.filter((one) => one.productId === productId);
  const counts = own.map(({ mounted, edges }) => ({ mounted: countIn(mounted), edges: countIn(edges) }));
  return { perEdge: measuredPerEdge(life, counts), tools: life.tools };
}

/** A life that was taken over from the measured one follows it, when the mounted pieces or the edges are corrected. */
export function withChange(drafts: readonly Draft[], key: number, changes: Partial<Draft>, lifeOf: LifeOf) {
  const changed = drafts.map((one) => (one.key === key ? { ...one, refused: undefined, ...changes } : one));
  if ('piecesPerEdge' in changes) return withBlank(changed);
  const follows = (one: Draft) =>
    one.key === key &&
    one.piecesPerEdge !== undefined &&
    one.piecesPerEdge === measuredFor(one, drafts, lifeOf)?.perEdge;
  return withBlank(
    changed.map((one) => (follows(one) ? { ...one, piecesPerEdge: measuredFor(one, changed, lifeOf)?.perEdge } : one)),
  );
}
