import { limits, usualMargin, type LimitForm } from '@shared/tooling/limits';
import type { MergePart, Pair } from '@server/catalogue/merge';
import { holdProducts } from '@server/catalogue/merged';
import type { Reading, Work } from '@server/core/context';
import { readMeta, writeMeta } from '@server/core/db/meta';
import { findRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { coversFactory } from '@server/system/access/data-scope';
import { sentenceOf } from './sentence';
import type { Terms } from './tables';

async function chosen<Table extends 'user' | 'org' | 'product' | 'category'>(
  { db }: Reading,
  table: Table,
  id: number | null,
) {
  // A disabled one will do, so that a rule about it can still be edited.
  const row = id ? await findRow(db, table, id) : undefined;
  if (id && !row) throw new Refusal('common.error.choiceGone', {}, { field: `${table}Id` });
  return row;
}

/** A rule is set by someone in whose data scope all of its people are. */
async function requireOwnPeople(reading: Reading, { userId, orgId }: Pick<Terms, 'userId' | 'orgId'>) {
  const { db, scope } = reading;
  const owner = (await chosen(reading, 'user', userId))?.orgId ?? (await chosen(reading, 'org', orgId))?.id;
  if (owner) scope.require({ orgId: owner });
  else if (!(await coversFactory(db, scope)))
    throw new Refusal('limit.error.wholeFactory', {}, { code: 403, field: 'orgId' });
}

/** What is stored of a form, once it is checked. */
export async function termsOf(reading: Reading, form: LimitForm): Promise<Terms> {
  const { kind, effect, enabled, categoryId, productId, userId, orgId } = form;
  await requireOwnPeople(reading, form);
  await chosen(reading, 'category', categoryId);
  const product = await chosen(reading, 'product', productId);
  if (product && (product.kind === 'lent' || (kind === 'oldForNew' && product.kind === 'consumable')))
    throw new Refusal(`limit.error.${product.kind}`, {}, { field: 'productId' });
  const measure = (kind === 'period' && form.measure) || null;
  return {
    kind,
    effect,
    enabled,
    categoryId,
    productId,
    userId,
    orgId,
    measure,
    together: Number(kind === 'period' && !!orgId && !!form.together),
    margin: kind === 'allowance' ? (form.margin ?? 0) : null,
    period: (measure && form.period) ?? null,
    pieces: measure && measure !== 'money' ? (form.pieces ?? 0) : null,
    money: measure === 'money' ? (form.money ?? 0) : null,
    fromPrice: (kind === 'oldForNew' && form.fromPrice) || null,
  };
}

async function saved(work: Work, form: LimitForm) {
  if (form.productId) await holdProducts(work.tx, [form.productId]);
  work.changed('limit');
  return termsOf(work, form);
}

/** A rule for everyone holds for the caller's people too, so it is listed whatever their scope. */
const rows = listing(
  limits.list,
  {
    query: ({ db, scope }) =>
      db
        .selectFrom('limitRule')
        .leftJoin('user', 'user.id', 'limitRule.userId')
        .selectAll('limitRule')
        .where((eb) => {
          const owner = eb.fn.coalesce('limitRule.orgId', 'user.orgId');
          return eb.or([eb(owner, 'is', null), scope.filter(owner)]);
        }),
    order: ['id'],
  },
  async (rules, { db, t }) => {
    const said = [];
    for (const rule of rules) {
      const { key, params } = await sentenceOf(db, rule);
      said.push({ ...rule, sentence: t(key, params) });
    }
    return said;
  },
);

export const ruleEndpoints = [
  ...serveResource(limits, rows, {
    add: async (work, form) => insertRow(work.tx, 'limitRule', await saved(work, form)),
    async edit(work, { id, version, ...form }) {
      await requireOwnPeople(work, await lockRow(work.tx, 'limitRule', id));
      await saveEdit(work.tx, 'limitRule', { id, version }, await saved(work, form));
    },
    async remove(work, id) {
      await requireOwnPeople(work, await lockRow(work.tx, 'limitRule', id));
      await work.tx.deleteFrom('limitRule').where('id', '=', id).execute();
      work.changed('limit');
    },
  }),
  read(limits.say, async (reading, form) => {
    const { key, params } = await sentenceOf(reading.db, await termsOf(reading, form));
    return { sentence: reading.t(key, params) };
  }),
];

/** A factory's first tool list brings an allowance that warns. It is added once, so that it can be deleted for good. */
export async function addReadyAllowance({ tx, changed }: Work, topics: ReadonlySet<string>) {
  if (!topics.has('part') || (await readMeta(tx, 'readyAllowance'))) return;
  if (!(await tx.selectFrom('toolLine').select('id').limit(1).executeTakeFirst())) return;
  await writeMeta(tx, 'readyAllowance', 'added');
  if (await tx.selectFrom('limitRule').select('id').where('kind', '=', 'allowance').executeTakeFirst()) return;
  await insertRow(tx, 'limitRule', { kind: 'allowance', effect: 'warn', margin: usualMargin });
  changed('limit');
}

/** The log follows too, so that it is found under the survivor and an open override still fits. */
export async function mergeInLimits({ db }: Reading, { from, into }: Pair): Promise<MergePart> {
  const rules = await db.selectFrom('limitRule').select('id').where('productId', '=', from.id).execute();
  return {
    moves: { limits: rules.length },
    async apply({ tx, changed }) {
      for (const table of ['limitRule', 'limitEvent'] as const)
        await tx.updateTable(table).set({ productId: into.id }).where('productId', '=', from.id).execute();
      changed('limit');
      changed('limitLog');
    },
  };
}
