import { asScanned } from '@shared/core/scan-text';
import { find, mostHits, type FoundKind, type Hit } from '@shared/system/find';
import { can } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { routeScope } from '../access/data-scope';
import { ownersOfOne } from '../codes/owners';
import type { Found, Guarded, Scan } from './finder';

const findersOf = ({ modules }: Reading) => modules.flatMap(({ finders = [] }) => finders);

/** Undefined without the permission. */
async function scopedFor(reading: Reading, { shownBy }: Guarded): Promise<Reading | undefined> {
  const { db, actor } = reading;
  return can(actor, shownBy.permission) ? { ...reading, scope: await routeScope(db, actor, shownBy) } : undefined;
}

async function scanOf(reading: Reading, typed: string): Promise<Scan> {
  const text = asScanned(typed);
  const owners = await ownersOfOne(reading, text);
  return { text, idsOf: (kind) => owners.filter((owner) => owner.kind === kind).map(({ id }) => id) };
}

async function asHits(reading: Reading, kind: FoundKind, records: readonly Found[]): Promise<Hit[]> {
  const ids = records.map(({ id }) => id);
  const added: Map<number, string>[] = [];
  for (const fact of reading.modules.flatMap(({ foundFacts = [] }) => foundFacts)) {
    const scoped = fact.kind === kind && (await scopedFor(reading, fact));
    if (scoped) added.push(await fact.describe(scoped, ids));
  }
  return records.map(({ id, code = '', title, facts }) => {
    const detail = [...facts, ...added.map((byId) => byId.get(id))].filter(Boolean).join(' · ');
    return { id, code, title, detail };
  });
}

/** The text is tried as a whole code too, such as a barcode that was typed off a box. */
async function search(reading: Reading, { text }: { text: string }) {
  const scan = await scanOf(reading, text);
  const matches: (Found & { kind: FoundKind })[] = [];
  for (const finder of findersOf(reading)) {
    const scoped = await scopedFor(reading, finder);
    if (!scoped) continue;
    const { kind } = finder;
    for (const record of (await finder.scan?.(scoped, scan)) ?? []) matches.push({ ...record, kind, exact: 1 });
    for (const record of (await finder.search?.(scoped, text)) ?? []) matches.push({ ...record, kind });
  }

  const ranked = matches.toSorted((a, b) => (b.exact ?? 0) - (a.exact ?? 0));
  const groups = [];
  for (const [kind, all] of Map.groupBy(ranked, (match) => match.kind)) {
    const records = all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
    const hits = await asHits(reading, kind, records.slice(0, mostHits));
    groups.push({ kind, hits, more: records.length > mostHits });
  }
  return groups;
}

/**
 * A code's meanings are counted over the whole factory, so that it never opens different records for different people.
 * A secret one counts only for those who may see its record.
 */
async function readScan(reading: Reading, { text }: { text: string }) {
  const scan = await scanOf(reading, text);
  const all = [];
  for (const finder of findersOf(reading)) {
    const counting = finder.secret ? await scopedFor(reading, finder) : { ...reading, scope: everything() };
    if (counting) all.push(...((await finder.scan?.(counting, scan)) ?? []).map(() => finder));
  }

  const meanings = all.every(({ yields }) => yields) ? all : all.filter(({ yields }) => !yields);
  const kinds = meanings.map(({ kind }) => kind);
  const [only, other] = meanings;
  const scoped = only && !other && (await scopedFor(reading, only));
  const [visible] = (scoped && (await only.scan?.(scoped, scan))) || [];
  const [hit = null] = only && visible ? await asHits(reading, only.kind, [visible]) : [];
  return { kinds, hit };
}

export const findEndpoints = [read(find.search, search), read(find.scan, readScan)];
