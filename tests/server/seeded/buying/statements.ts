// Each month's statements against the debts that the pieces made.
import { expect } from 'vitest';
import { supplierStatements, type StatementLine } from '@shared/purchasing/statements';
import type { Client } from '../../../support/client';
import { monthOf, startOfNextMonth } from '../crib/calendar';
import { sumOf, tallyOf, type Debt } from './pieces';
import type { Books, Market } from './scene';

const fen = (yuan: number) => Math.round(yuan * 100);
const keyOf = ({ supplierId, productId, kind }: StatementLine | Debt) => `${supplierId} ${productId} ${kind}`;

/** A line that was undecided at the closing can still be settled. Nothing else of it may change. */
const asFrozen = (line: StatementLine) =>
  line.statusAtClosing === 'agreed' || line.statusAtClosing === 'carried'
    ? line
    : { ...line, status: null, theirGross: null, note: null, remark: null, decider: null };

const figuresOf = (lines: StatementLine[]) =>
  Object.fromEntries(lines.map(({ key, quantity, net, gross }) => [key, [quantity, net, gross]]));

export function followStatements({ shop, side }: Market, debts: Debt[]) {
  const statements = new Map<string, StatementLine[]>();
  const frozen = new Map<string, object[]>();
  const start = shop.clock.now;

  /** From the month before the first, which a slip may bear. */
  function* monthsSoFar() {
    yield '2025-12';
    for (let time = start; time <= shop.clock.now; time = startOfNextMonth(time)) yield monthOf(time);
  }

  async function expectTotals(client: Client, month: string, lines: StatementLine[]) {
    const { rows } = await client.call(supplierStatements.overview, { month });
    expect(new Set(rows.map(({ supplierId }) => supplierId))).toEqual(new Set(lines.map((line) => line.supplierId)));
    for (const row of rows) {
      const due = lines.filter(({ supplierId, status }) => supplierId === row.supplierId && status !== 'carried');
      for (const figure of ['net', 'tax', 'gross'] as const)
        expect(fen(row[figure]), `${figure} of ${row.supplierName} in ${month}`).toBe(
          sumOf(due, (line) => fen(line[figure])),
        );
    }
  }

  async function expectStatements(client: Client, { closed }: Books) {
    let carried: StatementLine[] = [];
    for (const month of monthsSoFar()) {
      const { rows: lines, total } = await client.call(supplierStatements.lines, { month, pageSize: 1000 });
      expect(lines).toHaveLength(total);
      const booked = lines
        .filter(({ broughtFrom }) => !broughtFrom)
        .map((line) => Object.assign({ amount: fen(line[side]) }, line));
      expect(tallyOf(booked, keyOf), `the statements of ${month} equal their ledger rows`).toEqual(
        tallyOf(
          debts.filter((debt) => debt.month === month),
          keyOf,
        ),
      );
      const misTaxed = lines.filter(
        ({ net, tax, gross, taxRate }) =>
          fen(net) + fen(tax) !== fen(gross) || Math.abs(fen(tax) - net * taxRate) > 0.5 * (1 + taxRate / 100) + 1e-6,
      );
      expect(misTaxed, 'net + tax = gross, at the rate of the line').toEqual([]);
      expect(figuresOf(lines.filter(({ broughtFrom }) => broughtFrom)), `carried into ${month}`).toEqual(
        figuresOf(carried),
      );
      carried = lines.filter(({ status }) => status === 'carried');

      if (!closed.some(({ name }) => name === month)) frozen.delete(month);
      else if (frozen.has(month)) expect(lines.map(asFrozen), `${month} is frozen`).toEqual(frozen.get(month));
      else frozen.set(month, lines.map(asFrozen));
      if (JSON.stringify(lines) !== JSON.stringify(statements.get(month))) await expectTotals(client, month, lines);
      statements.set(month, lines);
    }
  }

  return { statements, expectStatements };
}
