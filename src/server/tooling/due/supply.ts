// What the tools that were drawn for one job can still make. Nobody books a tool change, so it is read from the draws:
// docs/tool-life.md gives the rules.
import { minute } from '@shared/core/time';
import { exact } from '@shared/tooling/need';
import type { Loan } from './loans';

/** Takes within this time of each other are one visit to the crib. */
const oneVisit = 10 * minute;

export interface Worked {
  startAt: number;
  endAt: number;
  pieces: number;
}

/** A report's pieces are spread evenly over its time. */
const madeSince = (reports: readonly Worked[], from: number) =>
  reports.reduce((sum, { startAt, endAt, pieces }) => {
    if (startAt >= from) return sum + pieces;
    return endAt <= from ? sum : sum + (pieces * (endAt - from)) / (endAt - startAt);
  }, 0);

interface Line {
  mounted: number;
  /** What one new set makes. Null if that is not known. */
  perSet: number | null;
}

interface Supply<Of> {
  line: Of;
  /** When the tools that are counted were drawn. Null while it has none. */
  since: number | null;
  /** In new tools: one that was drawn part used counts as its remaining share. */
  tools: number;
  /** All that it has got, less what came back usable. */
  issued: number;
}

type Drawn = Loan & { share: number };

/** `lines` are those of one operation that share a product, and `loans` that product's, the earliest first. */
export function supplyOf<Of extends Line>(lines: readonly Of[], loans: readonly Drawn[], reports: readonly Worked[]) {
  const supplies = lines.map((line): Supply<Of> => ({ line, since: null, tools: 0, issued: 0 }));
  const given = new Map<Drawn, Supply<Of>>();
  const inHand = new Set<Drawn>();
  const heldFor = (supply: Supply<Of>) => [...inHand].filter((loan) => given.get(loan) === supply);
  const worth = (some: readonly Drawn[]) => some.reduce((sum, { share }) => sum + share, 0);

  function usedBy({ line, since }: Supply<Of>, at: number) {
    const pieces = since === null ? 0 : madeSince(reports, since) - madeSince(reports, at);
    return line.perSet ? exact((pieces * line.mounted) / line.perSet) : 0;
  }

  function add(supply: Supply<Of>, drawn: readonly Drawn[], at: number) {
    const { line, since, tools } = supply;
    const used = usedBy(supply, at);
    const broke = Number(drawn[0]?.takeWear === 'broken' && since !== null);
    const topsUp = drawn.length < line.mounted && used < tools && !!line.perSet;
    if (since !== null && (at - since <= oneVisit || topsUp)) supply.tools += worth(drawn) - broke;
    else {
      // Whoever draws again has finished the set in use. In the second half of a box they have finished the box.
      const begun = line.mounted * Math.max(Math.ceil(used / line.mounted), broke);
      const spare = line.perSet && used <= tools / 2 ? Math.max(tools - begun, 0) : 0;
      Object.assign(supply, { since: at, tools: spare + worth(drawn) });
    }
    supply.issued += drawn.length;
  }

  /** Set by set, to the line that would run out first. */
  function draw(take: readonly Drawn[], at: number) {
    const dealt = new Map(supplies.map((supply): [Supply<Of>, Drawn[]] => [supply, []]));
    function lasts(supply: Supply<Of>) {
      const { mounted, perSet } = supply.line;
      const tools = Math.max(supply.tools - usedBy(supply, at), 0) + (dealt.get(supply)?.length ?? 0);
      return (tools / mounted) * (perSet ?? 1);
    }
    for (let index = 0; index < take.length;) {
      const first = supplies.reduce((a, b) => (lasts(b) < lasts(a) ? b : a));
      const set = take.slice(index, (index += supplies.length > 1 ? first.line.mounted : take.length));
      dealt.get(first)?.push(...set);
      for (const loan of set) given.set(loan, first);
    }
    for (const loan of take) inHand.add(loan);
    for (const [supply, drawn] of dealt) if (drawn.length > 0) add(supply, drawn, at);
  }

  /** What is left can be no more than the tools that are still out. */
  function handIn(loan: Drawn, at: number) {
    const supply = given.get(loan);
    if (!supply) return;
    inHand.delete(loan);
    supply.issued -= loan.usable;
    const held = heldFor(supply);
    if (held.length === 0) Object.assign(supply, { since: null, tools: 0 });
    else supply.tools = Math.min(supply.tools, usedBy(supply, at) + worth(held));
  }

  const takes = [...Map.groupBy(loans, ({ takeId }) => takeId).values()] as [Drawn, ...Drawn[]][];
  const events = takes.flatMap((take) => [
    { at: take[0].takenAt, apply: (at: number) => draw(take, at) },
    ...take.flatMap((loan) =>
      loan.backAt === null ? [] : { at: Math.max(loan.backAt, loan.takenAt), apply: (at: number) => handIn(loan, at) },
    ),
  ]);
  for (const { at, apply } of events.toSorted((a, b) => a.at - b.at)) apply(at);

  return supplies.map(({ line, since, tools, issued }) => ({
    line,
    issued,
    since,
    sets: tools / line.mounted,
    made: since === null ? null : Math.round(madeSince(reports, since)),
    expected: since === null || !line.perSet ? null : Math.floor(exact((tools / line.mounted) * line.perSet)),
  }));
}
