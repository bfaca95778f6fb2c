import { sql } from 'kysely';
import { supplierHeading, suppliers } from '@shared/catalogue/suppliers';
import type { Parsed } from '@shared/core/api/route';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db, Defaulted, Editable, Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { folded } from '@server/core/excel/tidy';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { disableUsersOf } from '@server/system/users/outsiders';
import { sayTaxBasis } from './prices/tax-basis';
import { taxBasisOf } from './prices/terms';

declare module '@server/core/db/schema' {
  interface Tables {
    supplier: Editable & {
      name: string;
      /** The name without its width, case and spaces. No two suppliers share one. */
      nameKey: string;
      initials: string;
      contact: string;
      phone: string;
      address: string;
      note: string;
      /** Null for the factory's usual rate, and its usual lead days. */
      taxRate: number | null;
      leadDays: number | null;
      /** Its pieces usually stay its own until they are taken. */
      consigned: Defaulted<number>;
      enabled: number;
    };
  }
}

type SupplierForm = Parsed<typeof suppliers.add>;
type Supplier = Pick<Row<'supplier'>, 'id' | 'name' | 'contact' | 'phone' | 'enabled'>;

/** These two are for a query that has left-joined `supplier`. */
export const supplierNameSql = sql<string>`coalesce(supplier.name, '')`;
export const supplierContactSql = sql<string>`coalesce(
  nullif(product."ownContact", ''), trim(supplier.contact || ' ' || supplier.phone), '')`;

/** What a product stores of a contact: nothing if it is its supplier's, so that it follows that record. */
export const ownContactOf = (supplier: Supplier | undefined, contact: string) =>
  supplier && contact === `${supplier.contact} ${supplier.phone}`.trim() ? '' : contact;

/** Where a contact that comes as one text belongs. */
export const contactFields = (text: string) =>
  /^[\d ()+/-]{1,50}$/.test(text) ? { contact: '', phone: text } : { contact: text, phone: '' };

const withKey = (db: Db, nameKey: string) =>
  db.selectFrom('supplier').selectAll().where('nameKey', '=', nameKey).executeTakeFirst();

/** The first tax rate is where it begins to matter what the factory's amounts mean. It becomes the usual rate. */
async function settleTaxBasis(work: Work, side: SupplierForm['taxBasis'], usualRate: SupplierForm['taxRate']) {
  if (!usualRate || (await taxBasisOf(work.tx))) return;
  if (!can(work.actor, 'cutter:supplierPrice:configure'))
    throw new Refusal('tax.error.askSupervisor', {}, { field: 'taxRate' });
  if (!side) throw new Refusal('tax.error.unsaid', {}, { field: 'taxBasis' });
  await sayTaxBasis(work, { side, usualRate });
}

async function checked(work: Work, { taxBasis, ...form }: SupplierForm, except?: number) {
  await settleTaxBasis(work, taxBasis, form.taxRate);
  const nameKey = folded(form.name);
  const field = fieldLabel(work, 'supplier', 'name');
  if (!nameKey) throw new Refusal('supplier.error.blank', {}, { field: 'name' });
  const other = await withKey(work.tx, nameKey);
  if (other && other.id !== except)
    throw new Refusal('common.error.taken', { field, value: other.name }, { field: 'name' });
  work.changed('supplier');
  return { ...form, nameKey, initials: await initialsOf(form.name) };
}

export async function addSupplier(work: Work, form: SupplierForm) {
  const values = await checked(work, form);
  return insertRow(work.tx, 'supplier', values);
}

/** The supplier with this name. A new one is added, with `contact`, and says `isNew`. A blank name has none. */
export async function supplierNamed(
  work: Work,
  name: string,
  contact = '',
): Promise<(Supplier & { isNew?: true }) | undefined> {
  const nameKey = folded(name);
  if (!nameKey) return undefined;
  const known = await withKey(work.tx, nameKey);
  if (known) return known;
  const form = { name, ...contactFields(contact), address: '', note: '', consigned: 0, enabled: 1 };
  return { ...form, id: await addSupplier(work, form), isNew: true };
}

/** The supplier that an input names. A disabled one is refused, unless it is the one that was there before. */
export async function chosenSupplier(
  work: Work,
  { supplierName, supplierContact }: { supplierName?: string | null; supplierContact?: string | null },
  before?: number | null,
) {
  const supplier = await supplierNamed(work, supplierName ?? '', supplierContact ?? '');
  if (supplier && !supplier.enabled && supplier.id !== before)
    throw new Refusal('supplier.error.disabled', { name: supplier.name }, { field: 'supplierName' });
  return supplier;
}

const rows = listing(suppliers.list, {
  query: ({ db }) =>
    db
      .selectFrom('supplier')
      .selectAll()
      .select(sql<number>`(select count(*) from product where "supplierId" = supplier.id)`.as('productCount')),
  order: ['name', 'id'],
});

export const supplierEndpoints = [
  ...serveResource(suppliers, rows, {
    add: addSupplier,
    async edit(work, { id, version, ...form }) {
      await saveEdit(work.tx, 'supplier', { id, version }, await checked(work, form, id));
      if (!form.enabled) await disableUsersOf(work, id);
    },
    async remove(work, id) {
      const { name } = await lockRow(work.tx, 'supplier', id);
      await requireNoHistory(work, 'supplier', { id, name });
      await work.tx.deleteFrom('supplier').where('id', '=', id).execute();
      work.changed('supplier');
    },
  }),
  read(supplierHeading, async (reading, { supplierId }) => {
    const row = await rows.one(reading, supplierId);
    return { ...row, usualLeadDays: row.leadDays ?? reading.settings.leadDays };
  }),
  // Anyone may ask, so it tells nothing but names.
  serveOptions(suppliers.options, ({ db }) =>
    db
      .selectFrom('supplier')
      .select(['id as value', 'name as label', sql<string>`''`.as('hint'), 'enabled'])
      .select(sql<string>`initials || ' ' || "nameKey"`.as('terms')),
  ),
];
