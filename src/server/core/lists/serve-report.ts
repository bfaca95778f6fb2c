import type { AnyListRoute, ListQuery } from '@shared/core/api/list';
import type { Report } from '@shared/core/api/report';
import type { Route } from '@shared/core/api/route';
import type { Reading } from '../context';
import { read } from '../endpoint';
import { exportRows } from './export';
import type { Listing } from './listing';

type Row = Record<string, unknown>;

interface Options {
  printed?: boolean;
  /** The totals that are not sums, from those that are. */
  ratios?: (sums: Record<string, number>) => Record<string, number | null>;
  /** The time that a workbook covers, for its name. Whether its figures are final also goes beside its totals. */
  period?: (reading: Reading, query: ListQuery) => Promise<{ name: string; standing?: string }>;
}

/** Serves a report: a list with a row of totals. */
export function serveReport<List extends AnyListRoute>(
  report: Report<List>,
  rows: Listing<List>,
  options: Options = {},
) {
  const { list } = report;
  const summed = Object.keys(report.totals.output.shape);

  const withRatios = (sums: Record<string, number>) => ({ ...sums, ...options.ratios?.(sums) });
  const totals = async (reading: Reading, query: ListQuery) =>
    withRatios(
      await rows.sums(
        reading,
        query,
        summed.filter((key) => !(key in (options.ratios?.({}) ?? {}))),
      ),
    );

  /** Its totals are added up from its own rows, so that they agree on paper. */
  async function sheet(reading: Reading, query: ListQuery) {
    const all = (await rows.all(reading, query as Parameters<typeof rows.all>[1])) as Row[];
    const sumOf = (key: string) => all.reduce((sum, row) => sum + Number(row[key]), 0);
    const sums = Object.fromEntries(summed.map((key) => [key, sumOf(key)]));
    return { rows: all, totals: withRatios(sums) };
  }

  async function workbook(reading: Reading, query: ListQuery) {
    const { rows: all, totals: sums } = await sheet(reading, query);
    const period = await options.period?.(reading, query);
    const words = [reading.t('kit.totals'), period?.standing];
    const { name, bytes } = await exportRows(reading, list, query, all, { sums, words });
    const suffix = [period?.name, period?.standing].filter(Boolean).join(' ');
    return { name: suffix ? name.replace(/\.xlsx$/, ` ${suffix}$&`) : name, bytes };
  }

  return [
    ...rows.endpoints(),
    read(report.export, workbook, { inWorker: { size: rows.size } }),
    read<Route>(report.totals, totals, { shared: true }),
    ...(options.printed ? [read<Route>(report.sheet, sheet)] : []),
  ];
}
