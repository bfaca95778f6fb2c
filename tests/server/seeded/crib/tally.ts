// A second set of books. It never reads a stored cost or total: only what each step asked, and which tools became stock
// or ceased to be.
import { expect } from 'vitest';
import { consignment } from '@shared/purchasing/consignment';
import { causes, statement, statementParts, type Cause, type StatementPart } from '@shared/stock/statement';
import type { ToolStatus } from '@shared/stock/tool-flow';
import type { Client } from '../../../support/client';
import { monthOf, startOfNextMonth, wallTime } from './calendar';
import type { Booked } from './state';
import type { Step } from './step';
import type { World } from './world';

const stock: readonly (ToolStatus | undefined)[] = ['unused', 'prefill', 'repaired', 'replenishmentMistake'];
const inFen = (yuan: number) => Math.round(yuan * 100);

/** A tool enters the stock or leaves it. */
interface Crossing {
  productId: number;
  at: number;
  sign: 1 | -1;
  cause: Cause;
  fen: number;
  /** It is its supplier's while it is stock, and so adds no value. */
  theirs: boolean;
  /** What it makes owed or, as it enters the stock, undoes. */
  owes?: 'used' | 'lost';
}

/** It comes back just as it left. `reason` is that of its latest return or audit. */
const isUnused = (was: ToolStatus, before: Crossing, reason: string | null | undefined) =>
  was === 'takenIncorrectly' ||
  was === 'lost' ||
  ((was === 'inUse' || was === 'backFromLoan') && (reason === 'wrongTake' || before.owes === 'lost'));

export function startTally({ catalogue, shop: { clock } }: World) {
  const listPrices = Object.fromEntries(catalogue.map(({ id, price }) => [id, inFen(price)]));
  const books = new Map<number, { bought: number; crossings: Crossing[] }>();

  const standing = new Map<number, Booked>();

  function follow(step: Step, line: Booked[number]) {
    const { toolId: id, productId, action, toStatus: status } = line;
    const was = line.fromStatus ?? undefined;
    // A count's postings are dated when it was counted, and can follow from any slip or void.
    const ofCount = line.documentKind === 'stockCount';
    const named = (ofCount ? undefined : step.prices?.[productId]) ?? listPrices[productId] ?? NaN;
    const book = books.get(id) ?? { bought: named, crossings: [] };
    books.set(id, book);
    const lines = standing.get(id) ?? [];
    standing.set(id, action === 'void' ? lines.slice(0, -1) : [...lines, line]);
    if (stock.includes(was) === stock.includes(status)) return;
    if (action === 'void') return void book.crossings.pop();

    const worth = book.crossings.at(-1)?.fen ?? book.bought;
    const happened = ofCount ? line.occurredAt : (step.occurredAt ?? clock.now);
    // No month closes here, so an entry counts later only if its piece had not come by then.
    const at = line.postedAt ?? happened;
    if (at !== happened) expect(monthOf(at) > monthOf(happened) && !!was, `when ${action} counts`).toBe(true);

    function owner(): Pick<Crossing, 'theirs' | 'owes'> {
      const before = book.crossings.at(-1);
      if (!was || !before) return { theirs: !was && !ofCount && !!step.consigned };
      if (!before.theirs) return { theirs: false };
      if (stock.includes(was))
        return { theirs: true, owes: status === 'sentBack' ? undefined : action === 'take' ? 'used' : 'lost' };
      const { reason } =
        [...lines, line].findLast((one) => one.action === 'return' || one.action === 'auditPass') ?? {};
      return isUnused(was, before, reason) ? { theirs: true, owes: before.owes } : { theirs: false };
    }
    const cross = (sign: 1 | -1, cause: Cause, fen: number) =>
      void book.crossings.push({ productId, at, sign, cause, fen, ...owner() });
    if (ofCount && status !== 'lost') return cross(stock.includes(was) ? -1 : 1, 'surplus', worth);
    const isLent = line.kind === 'lent';
    if (isLent && action === 'take') return cross(-1, 'lent', worth);
    if (isLent && was && !stock.includes(was)) return cross(1, 'lentBack', worth);
    if (stock.includes(was)) return cross(-1, status === 'lost' || status === 'sentBack' ? status : 'taken', worth);
    if (!was) return cross(1, step.cause ?? 'received', worth);
    if (was === 'grinding') return cross(1, 'reground', named);
    // After a changeover, its first taker has paid for it.
    cross(1, 'putBack', was === 'changeLine' ? 0 : worth);
  }

  const all = () => [...books.values()].flatMap(({ crossings }) => crossings);

  function merge({ fromId, intoId }: NonNullable<Step['merged']>) {
    for (const crossing of all()) if (crossing.productId === fromId) crossing.productId = intoId;
    listPrices[intoId] ||= listPrices[fromId] ?? NaN;
  }

  function figuresOf(crossings: readonly Crossing[], month: string) {
    const during = crossings.filter(({ at }) => monthOf(at) === month);
    const caused = (some: readonly Cause[], sign: number) =>
      during.filter(({ cause }) => some.includes(cause)).map((one) => ({ ...one, sign: one.sign * sign }));
    const parts = {
      opening: crossings.filter(({ at }) => monthOf(at) < month),
      in: caused(causes.in, 1),
      out: caused(causes.out, -1),
      closing: crossings.filter(({ at }) => monthOf(at) <= month),
      ...Object.fromEntries(causes.in.map((cause) => [cause, caused([cause], 1)])),
      ...Object.fromEntries(causes.out.map((cause) => [cause, caused([cause], -1)])),
    };
    return Object.fromEntries(
      Object.entries(parts).map(([part, some]) => [
        part,
        [
          some.reduce((sum, { sign }) => sum + sign, 0),
          some.reduce((sum, { sign, fen, theirs }) => sum + (theirs ? 0 : sign * fen), 0),
        ],
      ]),
    );
  }

  type Sums = Record<`${StatementPart}${'Qty' | 'Value'}`, number>;
  function expectFigures(subject: string, sums: Sums | undefined, crossings: readonly Crossing[], month: string) {
    const of = (part: StatementPart) => [sums?.[`${part}Qty`] ?? 0, inFen(sums?.[`${part}Value`] ?? 0)] as const;
    const stated = Object.fromEntries(statementParts.map((part) => [part, of(part)]));
    expect(stated, `${subject} in ${month}, in pieces and fen`).toEqual(figuresOf(crossings, month));
    const [pieces, fen] = of('closing');
    expect(pieces > 0 ? fen >= 0 : pieces === 0 && fen === 0, `${subject} ends ${month} with real pieces`).toBe(true);
    for (const unit of [0, 1] as const)
      expect(of('opening')[unit] + of('in')[unit] - of('out')[unit]).toBe(of('closing')[unit]);
  }

  /** Each piece that came consigned is on hand, owed once or sent back, and the month owes what it used and lost. */
  async function expectConsignment(client: Client, month: string, lastDay: string) {
    for (const [id, { crossings }] of books) {
      const owed = crossings.reduce((sum, { owes, sign }) => sum - (owes ? sign : 0), 0);
      const last = crossings.at(-1);
      const isTheirs = !!last?.theirs && (last.sign === 1 || last.cause === 'sentBack');
      expect(owed + Number(isTheirs), `tool ${id} is accounted for`).toBe(Number(!!crossings[0]?.theirs));
    }
    const theirs = all().filter((one) => one.theirs);
    const during = theirs.filter(({ at }) => monthOf(at) === month);
    const sumOf = (some: Crossing[], side: number) =>
      some.reduce(([pieces, fen], one) => [pieces + side * one.sign, fen + side * one.sign * one.fen], [0, 0]);
    const owedAs = (kind: string) =>
      sumOf(
        during.filter(({ owes }) => owes === kind),
        -1,
      );
    const stated = await client.call(consignment.totals, { beginTime: `${month}-01`, endTime: lastDay });
    expect(
      {
        onHand: [stated.onHand, inFen(stated.onHandValue)],
        used: [stated.used, inFen(stated.usedAmount)],
        lost: [stated.lost, inFen(stated.lostAmount)],
        sentBack: stated.sentBack,
      },
      `consignment in ${month}`,
    ).toEqual({
      onHand: sumOf(theirs, 1),
      used: owedAs('used'),
      lost: owedAs('lost'),
      sentBack: during.filter(({ cause }) => cause === 'sentBack').length,
    });
  }

  return {
    record(step: Step, booked: Booked, answer: unknown) {
      for (const [productId, amount] of Object.entries(step.amounts ?? {})) {
        if (amount === undefined) continue;
        const made = booked.filter(
          (line) => line.productId === Number(productId) && !line.fromStatus && line.documentKind !== 'stockCount',
        );
        let left = amount;
        for (const [index, { toolId }] of made.toSorted((a, b) => a.toolId - b.toolId).entries()) {
          const bought = Math.ceil(left / (made.length - index));
          books.set(toolId, { bought, crossings: [] });
          left -= bought;
        }
      }
      for (const line of booked) follow(step, line);
      Object.assign(listPrices, step.listPrices);
      if (step.addedPrice) listPrices[(answer as { id: number }).id] = step.addedPrice;
      if (step.merged) merge(step.merged);
    },

    /** Every month so far, since a slip or a void changes earlier ones. */
    async expectStatements(client: Client) {
      const crossings = all();
      const first = Math.min(clock.now, ...crossings.map(({ at }) => at));
      for (let at = first; at <= clock.now; at = startOfNextMonth(at)) {
        const month = monthOf(at);
        const { rows, totals } = await client.call(statement.sheet, { month });
        expectFigures('All products', totals, crossings, month);
        await expectConsignment(client, month, wallTime(startOfNextMonth(at) - 1).slice(0, 10));
        for (const id of Object.keys(listPrices).map(Number)) {
          const own = crossings.filter(({ productId }) => productId === id);
          expectFigures(
            `Product ${id}`,
            rows.find(({ productId }) => productId === id),
            own,
            month,
          );
        }
      }
    },
  };
}
