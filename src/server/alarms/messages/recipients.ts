import { alarmKinds } from '@shared/alarms/alarm-flow';
import { deliveryWays } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import type { Parsed } from '@shared/core/api/route';
import type { Work } from '@server/core/context';
import { chosenRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal, found } from '@server/core/refusal';
import { companyOf } from '@server/system/access/data-scope';
import { chosenStaff } from '@server/system/users/outsiders';
import { addressed, kindsOf, queue, recipientsWithUser, waysOf } from './outbox';

type RecipientForm = Parsed<typeof recipients.add>;

const rows = listing(
  recipients.list,
  {
    query: ({ db, scope }) =>
      recipientsWithUser(db)
        .innerJoin('org', 'org.id', 'recipient.orgId')
        .select('org.name as orgName')
        .where((eb) => scope.filter(eb.ref('recipient.orgId'))),
    order: ['id'],
  },
  async (selected, { t }) =>
    selected.map((row) => {
      const [kinds, ways, separator] = [kindsOf(row), waysOf(row), t('common.separator')];
      const kindNames =
        kinds.length === alarmKinds.values.length
          ? t('recipient.everyKind')
          : kinds.map((kind) => t(alarmKinds.label(kind))).join(separator);
      return {
        ...row,
        kinds,
        ways,
        kindNames,
        wayNames: ways.map((way) => t(deliveryWays.label(way))).join(separator),
      };
    }),
);

function announceChange({ changed }: Work, { orgId, userId }: Pick<Row<'recipient'>, 'orgId' | 'userId'>) {
  changed('message', { orgId, ownerId: userId });
}

/** Nobody can have messages sent about an organization that they may not see themselves. */
async function checked(work: Work, { kinds, ways, ...form }: RecipientForm, before?: Row<'recipient'>) {
  const { tx, scope } = work;
  const orgId = form.orgId ?? (await companyOf(tx));
  if (form.orgId === null && !scope.covers({ orgId }))
    throw new Refusal('recipient.error.needsOrg', {}, { field: 'orgId' });
  scope.require({ orgId });
  if (orgId !== before?.orgId) await chosenRow(tx, 'org', orgId, 'orgId');
  if (form.userId !== null && form.userId !== before?.userId)
    scope.require({ orgId: (await chosenStaff(tx, form.userId, 'userId')).orgId, ownerId: form.userId });
  announceChange(work, { ...form, orgId });
  return { ...form, orgId, kinds: kinds.join(), ways: ways.join() };
}

async function lockRecipient(work: Work, id: number) {
  const recipient = await lockRow(work.tx, 'recipient', id);
  work.scope.require(recipient);
  announceChange(work, recipient);
  return recipient;
}

async function addRecipient(work: Work, form: RecipientForm) {
  const values = await checked(work, form);
  return insertRow(work.tx, 'recipient', values);
}

export const recipientEndpoints = [
  ...serveResource(recipients, rows, {
    add: addRecipient,
    async edit(work, { id, version, ...form }) {
      await saveEdit(work.tx, 'recipient', { id, version }, await checked(work, form, await lockRecipient(work, id)));
    },
    async remove(work, id) {
      await lockRecipient(work, id);
      await work.tx.deleteFrom('recipient').where('id', '=', id).execute();
    },
  }),
  write(recipients.changeStatus, async (work, { id, enabled }) => {
    await lockRecipient(work, id);
    await saveEdit(work.tx, 'recipient', { id }, { enabled });
  }),
  write(recipients.test, async (work, { id }) => {
    const recipient = found(await recipientsWithUser(work.tx).where('recipient.id', '=', id).executeTakeFirst());
    work.scope.require(recipient);
    const tests = waysOf(recipient).map((way) => ({ ...addressed(recipient, way), orgId: recipient.orgId }));
    return { ids: await queue(work, tests) };
  }),
];
