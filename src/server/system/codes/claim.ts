// Keeps new codes unique as a scan field reads them, whichever way they come in.
import { readsAsQuantity, scanKey } from '@shared/core/scan-text';
import { isPrintedBadge } from '@shared/system/badges';
import { codeKinds, type CodeKind } from '@shared/system/scan-codes';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { isPersonalCode } from '../access/personal-code';
import { gtinSpellings } from './gs1';
import { isArticle, ownersOf, recordOf, codeOf, type Owner } from './owners';

/** What a scan field would take a code for without looking it up. Cabinet orders' QR codes share a field only with badges. */
export function reservedAs(kind: CodeKind, code: string) {
  if (readsAsQuantity(code)) return 'quantity';
  if (isPersonalCode(scanKey(code))) return 'personalCode';
  if (isPrintedBadge(code)) return 'printedBadge';
  return kind === 'badge' && /^WO-[\dA-F]{16}$/.test(scanKey(code)) ? 'orderCode' : undefined;
}

/**
 * No index spans all the tables with codes, so whoever adds a code holds one lock until they commit. It is that of the
 * tools' numbering rule, which every receipt takes anyway.
 */
export const lockCodes = (tx: Tx) =>
  tx.selectFrom('numberRule').select('id').where('key', '=', 'tool').forNoKeyUpdate().execute();

/** Lets a scan find the codes that are not spelt as it reads them. */
export async function noteSpellings(tx: Tx, codes: readonly string[]) {
  const unusual = codes.map((code) => ({ code, scanKey: scanKey(code) })).filter((one) => one.code !== one.scanKey);
  for (const batch of batches(unusual))
    await tx
      .insertInto('codeSpelling')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

export interface Claim {
  kind: CodeKind;
  code: string;
  /** The record, if it is stored already. */
  id?: number;
  /** Its code so far. While that reads the same, a stored clash does not stop its other fields from being edited. */
  before?: string;
  field: string;
}

function refusalOf({ kind, code: value, id = 0, field }: Claim, owners: readonly Owner[]) {
  const reserved = reservedAs(kind, value);
  if (reserved === 'printedBadge') return new Refusal('scanCode.error.printedBadge', {}, { field });
  if (reserved)
    return new Refusal(`scanCode.error.${reserved === 'quantity' ? reserved : 'reserved'}`, { value }, { field });
  const other = owners.find((owner) => recordOf(owner) !== recordOf({ kind, id }));
  if (!other) return undefined;
  return new Refusal(
    'scanCode.error.clash',
    { value, other: other.code, kind: { key: codeKinds.label(other.kind) } },
    { field },
  );
}

/** For each claim, its refusal or undefined. The caller saves the others in the same transaction. */
export async function tryClaims(work: Work, claims: readonly Claim[]) {
  const { tx } = work;
  const changed = claims.filter(({ code, before = '' }) => code !== before);
  const fresh = new Set(changed.filter(({ code, before = '' }) => scanKey(code) !== scanKey(before)));
  if (fresh.size > 0) await lockCodes(tx);
  const spellings = new Map([...fresh].map((claim) => [claim, gtinSpellings(claim.code)]));
  const owners = await ownersOf(work, [...[...fresh].map(codeOf), ...[...spellings.values()].flat()]);
  const rivalsOf = (claim: Claim) => [
    ...owners(claim.code),
    ...(spellings.get(claim) ?? []).flatMap(owners).filter((owner) => isArticle(owner) || isArticle(claim)),
  ];
  await noteSpellings(tx, changed.map(codeOf));
  return claims.map((claim) => (fresh.has(claim) ? refusalOf(claim, rivalsOf(claim)) : undefined));
}

export async function claimCodes(work: Work, claims: readonly Claim[]) {
  const refusal = (await tryClaims(work, claims)).find(Boolean);
  if (refusal) throw refusal;
}
