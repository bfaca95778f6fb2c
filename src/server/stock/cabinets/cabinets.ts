import type { Parsed } from '@shared/core/api/route';
import { cabinets } from '@shared/stock/cabinets';
import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, isReferenced, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { serveResource } from '@server/core/lists/resource';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { claimCodes } from '@server/system/codes/claim';
import { reviewCabinet } from '../ledger/slot-alarms';
import { labelledSlots } from '../scan-codes';
import { slotLabel } from '../slots/slot-access';
import { cabinetRows } from './cabinet-list';
import { layOutSlots, lockSlotsOf, requireAllEmpty, saveBanks } from './layout';
import { setOffline } from './link-state';

declare module '@server/core/module' {
  interface Hooks {
    /** A main cabinet has become an auxiliary one, which has no link of its own. */
    afterMadeAuxiliary: (work: Work, cabinet: Row<'cabinet'>) => Promise<void>;
  }
}

type CabinetForm = Parsed<typeof cabinets.add>;

export async function lockVisibleCabinet({ tx, scope, changed }: Work, id: number) {
  const cabinet = await lockRow(tx, 'cabinet', id);
  scope.require(cabinet);
  changed('cabinet', cabinet);
  return cabinet;
}

async function requireMain(work: Work, mainId: number, before?: Row<'cabinet'>) {
  const field = 'mainCabinetId';
  await chosenRow(work.tx, 'cabinet', mainId, field);
  const main = await lockVisibleCabinet(work, mainId);
  if (main.type !== 'main' || main.id === before?.id)
    throw new Refusal('cabinet.error.notMain', { name: main.name }, { field });
  if (before && (await isReferenced(work.tx, 'cabinet', field, before.id)))
    throw new Refusal('cabinet.error.hasAuxiliaries', { name: before.name });
}

/** An organization or main cabinet that was chosen earlier may have been disabled since, and stays. */
async function checkedForm(work: Work, form: Omit<CabinetForm, 'banks'>, before?: Row<'cabinet'>) {
  const { name, serialNumber, orgId } = form;
  work.scope.require(form);
  if (orgId !== before?.orgId) await chosenRow(work.tx, 'org', orgId, 'orgId');
  await requireUnique(work, { area: 'cabinet', table: 'cabinet', except: before?.id }, { name, serialNumber });

  const mainCabinetId = form.type === 'auxiliary' ? form.mainCabinetId : null;
  if (mainCabinetId && mainCabinetId !== before?.mainCabinetId) await requireMain(work, mainCabinetId, before);
  work.changed('cabinet', form);
  const allowsPlain = form.type === 'main' ? form.allowsPlain : 0;
  return { ...form, mainCabinetId, allowsPlain, initials: await initialsOf(name) };
}

const labelsOf = (db: Db, id: number) => labelledSlots(db).where('cabinet.id', '=', id).orderBy('slot.id').execute();

/** A new serial number changes every slot's label, and a larger grid adds labels. */
async function claimLabels(work: Work, cabinetId: number, earlier: readonly { id: number; code: string }[] = []) {
  const before = new Map(earlier.map(({ id, code }) => [id, code]));
  const labels = await labelsOf(work.tx, cabinetId);
  await claimCodes(
    work,
    labels.map(({ kind, id, code }) => ({ kind, id, code, before: before.get(id), field: 'serialNumber' })),
  );
}

export async function addCabinet(work: Work, { banks = [], ...form }: CabinetForm) {
  const values = await checkedForm(work, form);
  const cabinet = await work.tx.insertInto('cabinet').values(values).returningAll().executeTakeFirstOrThrow();
  await saveBanks(work.tx, cabinet.id, banks);
  await layOutSlots(work, cabinet);
  await claimLabels(work, cabinet.id);
  return cabinet.id;
}

/** A public slot's binding names an organization and a personal one's an occupant, so neither carries over. */
async function requireUnbound({ tx }: Work, cabinet: Row<'cabinet'>) {
  const bound = (await lockSlotsOf(tx, cabinet)).find((slot) => slot.side === 'take' && slot.maxQty > 0);
  if (bound) throw new Refusal('cabinet.error.usageWhileBound', { slot: slotLabel(bound) }, { field: 'usage' });
}

async function editCabinet(work: Work, { id, version, banks, ...form }: Parsed<typeof cabinets.edit>) {
  const { tx } = work;
  const before = await lockVisibleCabinet(work, id);
  const labels = await labelsOf(tx, id);
  if (before.usage !== form.usage) await requireUnbound(work, before);
  await saveEdit(tx, 'cabinet', { id, version }, await checkedForm(work, form, before));
  if (before.type === 'main' && form.type !== 'main')
    for (const hook of hooksOf(work, 'afterMadeAuxiliary')) await hook(work, before);
  // The serial number is the name that it connects with.
  if (before.serialNumber !== form.serialNumber) await setOffline(work, [id]);
  if (banks) await saveBanks(tx, id, banks);
  await layOutSlots(work, await lockRow(tx, 'cabinet', id));
  await claimLabels(work, id, labels);
  await reviewCabinet(work, id);
}

async function removeCabinet(work: Work, id: number) {
  const { tx } = work;
  const cabinet = await lockVisibleCabinet(work, id);
  const { name } = cabinet;
  if (await isReferenced(tx, 'cabinet', 'mainCabinetId', id))
    throw new Refusal('cabinet.error.hasAuxiliaries', { name });
  await requireAllEmpty(work, await lockSlotsOf(tx, cabinet));

  await requireNoHistory(work, 'cabinet', cabinet);
  await reviewCabinet(work, id, { removed: true });
  await tx.deleteFrom('cabinet').where('id', '=', id).execute();
}

export const cabinetEndpoints = serveResource(cabinets, cabinetRows, {
  add: addCabinet,
  edit: editCabinet,
  remove: removeCabinet,
});
