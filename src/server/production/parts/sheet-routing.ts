// A part's operations as a sheet gives them: all in one cell, or one to a row.
import { checkInput } from '@shared/core/api/check-input';
import { mostOperations, operation } from '@shared/production/parts';
import type { Work } from '@server/core/context';
import { readNumber } from '@server/core/excel/parse-text';
import { folded, standsForNothing, tidyCode } from '@server/core/excel/tidy';
import type { Sheet } from '@server/core/imports/sheet';
import type { partColumns, PartLine } from './part-columns';

type PartSheet = Sheet<typeof partColumns>;
type TimeColumn = 'operationSeconds' | 'seconds' | 'setupTimes';
type Operation = { name: string; seconds: number };
/** `line` is its own row, if it has one. */
export type SheetOperation = Operation & { line?: PartLine };

export const arrow = /→|[-=]?>|＞/;

/** Arrows part the steps if there are any, so that a step's own name may hold a comma. */
export const stepsOf = (text = '') =>
  text
    .split(arrow.test(text) ? arrow : /[、,，;；]/)
    .map((step) => step.trim())
    .filter(Boolean);

const filled = (text?: string) => (text && !standsForNothing.test(text) ? text : undefined);

/** The operation that a row stands for, unless it holds a whole routing. */
export function operationIn(sheet: PartSheet, { values }: PartLine) {
  const name = filled(values.operationNames) ?? values.sequence;
  const isRoutingColumn = /路[线線]|流程|rout/i.test(sheet.headerOf('operationNames') ?? '');
  const isRouting =
    arrow.test(name ?? '') ||
    stepsOf(values.operationSeconds).length > 1 ||
    (isRoutingColumn && stepsOf(name).length > 1);
  return isRouting ? undefined : name;
}

const timeUnits = [
  { name: 'seconds', seconds: 1, words: '秒[钟鐘]?|s|secs?|seconds?' },
  { name: 'minutes', seconds: 60, words: '分[钟鐘]?|mins?|minutes?' },
  { name: 'hours', seconds: 3600, words: '小?[时時]|h|hrs?|hours?' },
] as const;
const unitNamed = (word: string) => timeUnits.find(({ words }) => new RegExp(`^(?:${words})$`).test(word));
const perPiece = /(?:\/|每|per)(?:[件个個只隻支]|pcs?|pieces?|parts?|ea)/;

/** Undefined if the header names none. "Other" is a unit that is no time for one piece, such as pieces an hour. */
function unitInHeader(header: string) {
  const text = folded(header).replace(/[*★]|必填|[选選]填|[单單]位:/g, '');
  const bare = text.replace(perPiece, '');
  const written = /[([【〔/]([^)\]】〕]+)/.exec(bare)?.[1];
  if (written) return /[/\d天日周週百千万萬]|day|week/.test(written) ? 'other' : unitNamed(written.replace(/\.$/, ''));
  return unitNamed(/(?:sec(?:onds)?|min(?:utes)?|hours)$/.exec(bare)?.[0] ?? '');
}

/** Reads times as whole seconds: in the cell's own unit, or else the header's, or else the one that the user names. */
export function timeReader({ t }: Work, sheet: PartSheet, rounded: Set<number>) {
  function factorOf(line: PartLine, column: TimeColumn, value: string) {
    const header = sheet.headerOf(column);
    // One value for every row is typed under our own label, which names its unit.
    const unit = header ? unitInHeader(header) : timeUnits[column === 'setupTimes' ? 1 : 0];
    if (unit === 'other') return line.refuse(column, 'excel.error.otherUnit', { header: header ?? '' });
    if (unit) return unit.seconds;
    const answer = sheet.ask({
      id: `unit:${column}`,
      column,
      text: t('excel.question.timeUnit', { header: header ?? '', value }),
      choices: timeUnits.map(({ name }) => ({ value: name, label: t(`excel.question.${name}`) })),
      lines: [line],
    });
    return timeUnits.find(({ name }) => name === answer)?.seconds;
  }

  /** Undefined if the row has been refused, or the unit is still to be named. */
  return (line: PartLine, column: TimeColumn, value: string) => {
    // Such as 1分30秒.
    const terms =
      tidyCode(value)
        .toLowerCase()
        .replace(perPiece, '')
        .match(/[\d.,' ]+(?:e[+-]\d+)?\D*|\D+/g) ?? [];
    let total = 0;
    for (const term of terms) {
      const [, figure = '', word = ''] = /^([\d.,' ]*(?:e[+-]\d+)?)(.*)$/.exec(term.trim()) ?? [];
      const [number, own] = [readNumber(figure, 'money'), unitNamed(word)];
      if (number === 'ambiguous') return line.refuse(column, 'excel.error.ambiguousNumber', { value });
      if (number === undefined || (!own && (word || terms.length > 1)))
        return line.refuse(column, 'excel.error.notATime', { value });
      const factor = own?.seconds ?? (number === 0 ? 1 : factorOf(line, column, value));
      if (!factor) return undefined;
      if (factor === 1 && readNumber(figure, 'whole') === 'ambiguous')
        return line.refuse(column, 'excel.error.ambiguousNumber', { value });
      total += number * factor;
    }
    const seconds = Math.round(total);
    if (Math.abs(total - seconds) > 0.001) rounded.add(line.number);
    return seconds;
  };
}

/** A routing may come back to an operation, with another time. */
function storedTimes(names: readonly string[], stored: readonly Operation[]) {
  const byName = Map.groupBy(stored, ({ name }) => name);
  return names.map((name) => byName.get(name)?.shift()?.seconds ?? 0);
}

const isTime = (seconds: number) => operation.shape.seconds.safeParse(seconds).success;
const sumOf = (times: readonly number[]) => times.reduce((all, time) => all + time, 0);
const inSequence = new Intl.Collator('en', { numeric: true });

/** Makes a function that gives the operations which a part's rows ask for. What they leave empty stays as it is stored. */
export function routingReader(work: Work, sheet: PartSheet, { rowIsOperation }: { rowIsOperation: boolean }) {
  const { t, settings } = work;
  const rounded = new Set<number>();
  const secondsOf = timeReader(work, sheet, rounded);

  function isName(line: PartLine, name: string) {
    const field = { input: operation.shape.name, area: 'part', label: t.field('part', 'operations') } as const;
    const checked = checkInput(field, name, settings, t);
    if (!checked.ok) line.complain('operationNames', Object.values(checked.fields).join());
    return checked.ok;
  }

  /** A row's times for each operation and for the piece. Undefined if any cannot be read. */
  function timesIn(line: PartLine) {
    if (!line.understood('sequence', 'operationNames', 'operationSeconds', 'seconds')) return undefined;
    const [operationSeconds, seconds] = [filled(line.values.operationSeconds), filled(line.values.seconds)];
    const each = stepsOf(operationSeconds).map((step) =>
      filled(step) ? secondsOf(line, 'operationSeconds', step) : 0,
    );
    const total = seconds === undefined ? undefined : secondsOf(line, 'seconds', seconds);
    if (!each.every((time) => time !== undefined) || (seconds !== undefined && total === undefined)) return undefined;
    if (each.length > 0) line.shown.operationSeconds = each.join(' → ');
    if (total !== undefined) line.shown.seconds = t('excel.question.inSeconds', { seconds: total });
    return { each, total };
  }

  function fromOneRow(line: PartLine, stored: readonly Operation[]) {
    const given = timesIn(line);
    if (!given) return undefined;
    const { each, total } = given;
    const routing = filled(line.values.operationNames);
    const storedNames = stored.map(({ name }) => name);
    const keepsNames = !routing || tidyCode(routing) === tidyCode(storedNames.join(' → '));
    const names = keepsNames ? storedNames : stepsOf(routing);
    if (names.length === 0) names.push(t('part.onlyOperation'));
    if (names.length > mostOperations) return line.refuse('operationNames', 'input.tooMany', { limit: mostOperations });

    const unlisted = names.length === 1 && total !== undefined ? [total] : storedTimes(names, stored);
    const times = each.length > 0 ? each : unlisted;
    if (times.length !== names.length || !times.every(isTime))
      return line.refuse(each.length > 0 ? 'operationSeconds' : 'seconds', 'excel.error.operationTimes', {
        total: names.length,
      });
    if (total !== undefined && total !== sumOf(times))
      return line.refuse('seconds', 'excel.error.operationTotal', { sum: sumOf(times), value: total });
    if (!names.every((name) => isName(line, name))) return undefined;
    return names.map((name, index) => ({ name, seconds: times[index] ?? 0 }));
  }

  function fromRows(lines: readonly PartLine[], stored: readonly Operation[]) {
    const isNumbered = lines.every(({ values }) => values.sequence);
    const ordered = isNumbered
      ? lines.toSorted((a, b) => inSequence.compare(a.values.sequence ?? '', b.values.sequence ?? ''))
      : lines;
    const tooMany = ordered[mostOperations];
    if (tooMany) return tooMany.refuse('operationNames', 'input.tooMany', { limit: mostOperations });

    const rows = ordered.flatMap((line) => {
      const [name = '', given] = [operationIn(sheet, line), timesIn(line)];
      return isName(line, name) && given ? { line, name, ...given } : [];
    });
    const names = rows.map(({ name }) => name);
    const kept = storedTimes(names, stored);
    // Beside a time for each operation, the time for one piece may be that of the whole routing.
    const listsEach = rows.some(({ each }) => each.length > 0);
    const times = rows.map(({ each, total }, index) => (listsEach ? each[0] : total) ?? kept[index] ?? 0);
    for (const [index, { line, total }] of rows.entries()) {
      const time = times[index] ?? 0;
      const column = listsEach ? 'operationSeconds' : 'seconds';
      if (time > 0 && line !== lines[0] && line.isMerged(column)) line.refuse(column, 'excel.error.mergedAmount');
      else if (!isTime(time)) line.refuse(column, 'excel.error.operationTooLong');
      else if (total !== undefined && total !== time && total !== sumOf(times))
        line.refuse('seconds', 'excel.error.operationTotal', { sum: sumOf(times), value: total });
    }
    return rows.length < lines.length
      ? undefined
      : rows.map(({ name, line }, index) => ({ name, seconds: times[index] ?? 0, line }));
  }

  return {
    operationsOf: (
      first: PartLine,
      later: readonly PartLine[],
      stored: readonly Operation[],
    ): SheetOperation[] | undefined =>
      rowIsOperation && operationIn(sheet, first) ? fromRows([first, ...later], stored) : fromOneRow(first, stored),
    noteRounded: () => sheet.noteNames('timesRounded', [...rounded]),
  };
}
