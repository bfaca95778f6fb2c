import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { scanKey } from '@shared/core/scan-text';
import { numberRules, dateTokens } from '@shared/system/numbering';
import type { Reading, Work } from '@server/core/context';
import { insertRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal, found } from '@server/core/refusal';
import { byKey } from '../declarations';
import { builtInRule, builtInRulesOf } from './built-in-rules';
import { lockRule, previewNumber, takeNumbers } from './next-numbers';
import { segmentsOf, type Segment } from './segments';

/** What can stand at each position of a number. No fixed text has a `*` or a `%`. */
type Shape = string[];
const [anyCharacter, anyDigit] = ['*', '%'];

/** A serial is taken at its set width. The caller's input has a shape for each length that it may have. */
function shapesOf(segments: readonly Segment[]): Shape[] {
  const inputWidth = segments.find(({ kind }) => kind === 'input')?.width ?? 1;
  return Array.from({ length: inputWidth }, (_, index) => {
    const parts = segments.map(({ kind, value, width, start }) => {
      if (kind === 'input') return anyCharacter.repeat(index + 1);
      if (kind === 'serial') return anyDigit.repeat(Math.max(width, String(start).length));
      return kind === 'date' ? value.replace(dateTokens, (token) => anyDigit.repeat(token.length)) : scanKey(value);
    });
    return parts.join('').split('');
  });
}

const covers = (wide: string, narrow: string) =>
  wide === narrow || wide === anyCharacter || (wide === anyDigit && /\d/.test(narrow));

const agree = (a: Shape, b: Shape) =>
  a.length === b.length && a.every((one, index) => covers(one, b[index] ?? '') || covers(b[index] ?? '', one));

/** Whether two rules could give the same number, as a scanner reads it. */
function mayOverlap(a: readonly Segment[], b: readonly Segment[]) {
  const others = shapesOf(b);
  return shapesOf(a).some((shape) => others.some((other) => agree(shape, other)));
}

const builtInKeys = (reading: Reading) => builtInRulesOf(reading).map(({ key }) => key);

const ruleName = (reading: Reading) =>
  byKey(
    builtInKeys(reading).map((key) => [key, reading.t(`numbering.builtIn.${key}`)]),
    sql.ref('name'),
  ).as('name');

const rows = listing(
  numberRules.list,
  {
    query: (reading, { id }) =>
      reading.db
        .selectFrom('numberRule')
        .where((eb) => eb.and(id ? { id } : {}))
        .select(['id', 'key as ruleKey', 'remark', 'createdAt as createTime', 'version'])
        .select(ruleName(reading))
        .select(sql<number>`case when "key" in (${sql.join(builtInKeys(reading))}) then 1 else 0 end`.as('builtIn')),
    order: ['builtIn desc', 'id'],
  },
  async (rules, reading) => {
    const { db, t } = reading;
    const all = await db
      .selectFrom('numberRule')
      .select(['id', ruleName(reading)])
      .orderBy('id')
      .execute();
    const stored = await db.selectFrom('numberSegment').selectAll().orderBy('sort').orderBy('id').execute();
    const byRule = Map.groupBy(stored, ({ ruleId }) => ruleId);
    const completed = [];
    for (const rule of rules) {
      const segments = byRule.get(rule.id) ?? [];
      const alike = all.filter(({ id }) => id !== rule.id && mayOverlap(segments, byRule.get(id) ?? []));
      completed.push({
        ...rule,
        overlaps: alike.map(({ name }) => name).join(t('common.separator')),
        nextNumber: await previewNumber(reading, { id: rule.id, key: rule.ruleKey }, segments),
      });
    }
    return completed;
  },
);

async function checked(work: Work, { ruleKey: key, name, remark }: Parsed<typeof numberRules.add>, except?: number) {
  await requireUnique(work, { area: 'numbering', table: 'numberRule', except, fields: { key: 'ruleKey' } }, { key });
  return { key, name, remark };
}

function requireInputFits({ t }: Reading, segments: Segment[], input: string) {
  const limit = segments.find(({ kind }) => kind === 'input')?.width;
  if (limit !== undefined && input.length > limit)
    throw new Refusal('numbering.error.inputTooLong', { field: t('numbering.field.input'), limit }, { field: 'input' });
}

async function preview(reading: Reading, { ruleKey, input }: Parsed<typeof numberRules.preview>) {
  const rules = reading.db.selectFrom('numberRule').select(['id', 'key']);
  // A key starts with a letter, so digits can only be an id.
  const named = /^\d{1,9}$/.test(ruleKey) ? rules.where('id', '=', Number(ruleKey)) : rules.where('key', '=', ruleKey);
  const rule = found(await named.executeTakeFirst());
  const segments = await segmentsOf(reading.db, rule.id);
  requireInputFits(reading, segments, input);
  const number = await previewNumber(reading, rule, segments, input);
  return { msg: number, data: number };
}

export const numberRuleEndpoints = [
  ...serveResource(numberRules, rows, {
    async add(work, form) {
      const values = { ...(await checked(work, form)), createdAt: work.now };
      const id = await insertRow(work.tx, 'numberRule', values);
      // With its serial, a rule is usable from the start.
      await work.tx.insertInto('numberSegment').values({ ruleId: id, sort: 1, kind: 'serial' }).execute();
      work.changed('numbering');
      return id;
    },
    async edit(work, { id, version, ...form }) {
      const { key } = await lockRow(work.tx, 'numberRule', id);
      const builtIn = builtInRule(work, key);
      if (builtIn && form.ruleKey !== key) throw new Refusal('numbering.error.keyFixed', {}, { field: 'ruleKey' });
      const values = builtIn ? { remark: form.remark } : await checked(work, form, id);
      await saveEdit(work.tx, 'numberRule', { id, version }, values);
      work.changed('numbering');
    },
    async remove({ tx, changed, modules }, id) {
      const { key, name } = await lockRow(tx, 'numberRule', id);
      if (builtInRule({ modules }, key)) throw new Refusal('numbering.error.builtIn');
      if (await isReferenced(tx, 'assignedNumber', 'ruleId', id)) throw new Refusal('numbering.error.used', { name });
      await tx.deleteFrom('numberRule').where('id', '=', id).execute();
      changed('numbering');
    },
  }),
  read(numberRules.preview, preview),
  read(numberRules.previewWithoutInput, preview),
  write(numberRules.assign, async (work, { ruleKey, input }) => {
    if (builtInRule(work, ruleKey)) throw new Refusal('numbering.error.assignedOnSave', {}, { field: 'ruleKey' });
    const rule = await lockRule(work, ruleKey);
    const segments = await segmentsOf(work.tx, rule.id);
    if (!input && segments.some(({ kind }) => kind === 'input'))
      throw new Refusal('numbering.error.inputNeeded', {}, { field: 'input' });
    requireInputFits(work, segments, input);

    const number = (await takeNumbers(work, rule, segments, 1, input)).join('');
    await work.tx.insertInto('assignedNumber').values({ ruleId: rule.id, number }).execute();
    return { number };
  }),
];
