import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { numberSegments } from '@shared/system/numbering';
import type { Work, Reading } from '@server/core/context';
import { findRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { found } from '@server/core/refusal';
import { previewNumber } from './next-numbers';
import { requireUsable, segmentsOf, type Segment } from './segments';

type SegmentForm = Parsed<typeof numberSegments.add>;

const onlyFor = <Column extends keyof Segment>(kinds: Segment['kind'][], column: Column) =>
  sql<Segment[Column] | null>`case when kind in (${sql.join(kinds)}) then ${sql.ref(column)} end`.as(column);

const rows = listing(numberSegments.list, {
  query({ db }, { ruleId }) {
    const all = db
      .selectFrom('numberSegment')
      .innerJoin('numberRule', 'numberRule.id', 'numberSegment.ruleId')
      .select(['numberSegment.id', 'ruleId', 'key as ruleKey', 'sort', 'kind', 'value', 'numberSegment.version'])
      .select([onlyFor(['serial'], 'start'), onlyFor(['serial'], 'step'), onlyFor(['serial'], 'reset')])
      .select(onlyFor(['serial', 'input'], 'width'));
    return ruleId ? all.where('ruleId', '=', ruleId) : all;
  },
  order: ['ruleId', 'sort', 'id'],
});

function segmentIn({ kind, value, start, step, width, reset }: SegmentForm): Segment {
  return { kind, value: kind === 'text' || kind === 'date' ? value : '', start, step, width, reset };
}

/** A rule's segments as they would be with this one saved, which has no id if it is new. Refused unless they are usable. */
async function arranged(reading: Reading, rule: Row<'numberRule'>, form: SegmentForm, id?: number) {
  const stored = await segmentsOf(reading.db, rule.id);
  const usualPlace = stored.findIndex((segment) => (id ? segment.id === id : segment.kind === 'serial'));
  const segments: (Segment & { id?: number })[] = stored.filter((segment) => segment.id !== id);
  segments.splice(form.sort ? form.sort - 1 : usualPlace, 0, { ...segmentIn(form), id });
  requireUsable(reading, rule.key, segments);
  return segments;
}

async function saveOrder({ tx, changed }: Work, segments: readonly { id?: number }[], newId = 0) {
  for (const [index, { id = newId }] of segments.entries())
    await tx
      .updateTable('numberSegment')
      .set({ sort: index + 1 })
      .where('id', '=', id)
      .execute();
  changed('numbering');
}

/** A segment never moves to another rule. The rule's lock keeps two valid edits from adding up to an unusable rule. */
const lockRuleOf = async ({ tx }: Work, segmentId: number) =>
  lockRow(tx, 'numberRule', found(await findRow(tx, 'numberSegment', segmentId)).ruleId);

export const numberSegmentEndpoints = [
  ...serveResource(numberSegments, rows, {
    async add(work, form) {
      const segments = await arranged(work, await lockRow(work.tx, 'numberRule', form.ruleId), form);
      const values = { ...segmentIn(form), ruleId: form.ruleId, sort: 0 };
      const id = await insertRow(work.tx, 'numberSegment', values);
      await saveOrder(work, segments, id);
      return id;
    },
    async edit(work, { id, version, ...form }) {
      const rule = await lockRuleOf(work, id);
      await saveEdit(work.tx, 'numberSegment', { id, version }, segmentIn(form));
      await saveOrder(work, await arranged(work, rule, form, id));
    },
    async remove(work, id) {
      const rule = await lockRuleOf(work, id);
      await work.tx.deleteFrom('numberSegment').where('id', '=', id).execute();
      const segments = await segmentsOf(work.tx, rule.id);
      requireUsable(work, rule.key, segments);
      await saveOrder(work, segments);
    },
  }),
  read(numberSegments.preview, async (reading, { id, ...form }) => {
    const rule = found(await findRow(reading.db, 'numberRule', form.ruleId));
    return previewNumber(reading, rule, await arranged(reading, rule, form, id ?? undefined));
  }),
];
