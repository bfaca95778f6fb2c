import { alarmKinds, type AlarmKind } from '@shared/alarms/alarm-flow';
import { alarms } from '@shared/alarms/alarms';
import { inbox } from '@shared/alarms/inbox';
import { recipients } from '@shared/alarms/recipients';
import { day } from '@shared/core/time';
import { jobActor, type Actor } from '@server/core/auth/actor';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { overdueTools, reviewOverdue } from '@server/crib/loans/tool-alarms';
import { reviewAllMinimums } from '@server/stock/ledger/minimums';
import { companyOf } from '@server/system/access/data-scope';
import { daysAgo, everyFewDays, type Stage } from '../stage';
import type { Story } from '../timeline';

const results: Partial<Record<AlarmKind, string>> = {
  lowStock: '已通知仓储科安排补货',
  belowMinimum: '已列入本周采购',
  toolOverdue: '已提醒本人，加工完本批即归还',
};

/** Only ways that stay inside the program: a demo must send nothing to any address. */
async function addRecipients({ call, accounts, present }: Stage) {
  const { supervisor, attendant, storekeeper, admin } = accounts;
  const listeners: [Actor, AlarmKind[], ('console' | 'desktop')[]][] = [
    [supervisor, [...alarmKinds.values], ['console']],
    [attendant, ['returnFull', 'wrongFill', 'cabinetFault'], ['console', 'desktop']],
    [storekeeper, ['lowStock', 'belowMinimum'], ['console']],
    [admin, ['wrongFill', 'auditFailed', 'discrepancy', 'backupFailed'], ['console']],
  ];
  for (const [{ id: userId, name: notifier }, kinds, ways] of listeners) {
    const { phone } = found(await findRow(present.tx, 'user', userId));
    await call(supervisor, recipients.add, { notifier, phone: phone ?? '', userId, kinds, ways });
  }
}

/** What the scheduled task does. Returns end their episodes themselves. */
async function raiseOverdue({ workOf }: Stage) {
  const work = workOf(jobActor('checkAlarms'));
  for (const { productId } of await overdueTools(work).select('productId').distinct().orderBy('productId').execute())
    await reviewOverdue(work, productId);
}

/** The attendant answers what has waited two days, the supervisor signs off older ones, and people read their bells. */
async function workThrough({ call, accounts, present, now }: Stage) {
  const open = await present.tx
    .selectFrom('alarm')
    .select(['id', 'kind', 'status'])
    .where('confirmStatus', '=', 'unconfirmed')
    .where('raisedAt', '<', now() - 2 * day)
    .orderBy('id')
    .execute();
  const idsOf = (rows: typeof open) => rows.map(({ id }) => id);
  const pending = open.filter(({ status }) => status === 'pending');
  for (const [kind, alike] of Map.groupBy(pending, (alarm) => alarm.kind)) {
    const result = results[kind];
    if (result) await call(accounts.attendant, alarms.handle, { ids: idsOf(alike), result });
  }
  const processed = open.filter(({ status }) => status !== 'pending');
  if (processed.length > 0) await call(accounts.supervisor, alarms.confirm, { ids: idsOf(processed) });

  for (const reader of [accounts.supervisor, accounts.storekeeper, accounts.admin]) {
    const [latest] = (await call(reader, inbox.latest, {})).messages;
    if (latest) await call(reader, inbox.markRead, { id: latest.id, andEarlier: true });
  }
}

/** A retired machine whose number is also a tool's code. The forms refuse that, but an upgraded factory may have one. */
async function addOldMachine({ present }: Stage) {
  const { code } = await present.tx.selectFrom('tool').select('code').orderBy('id').limit(1).executeTakeFirstOrThrow();
  const machine = { code, name: '旧普通车床', orgId: await companyOf(present.tx), enabled: 0 };
  await present.tx.insertInto('machine').values(machine).execute();
}

export async function* watchAlarms(stage: Stage): Story {
  for (const days of everyFewDays(1, 1)) {
    yield daysAgo(stage, days, 16);
    if (days === 30) await addRecipients(stage);
    await raiseOverdue(stage);
    // The whole demo is one action, so its minimums would otherwise be reviewed only at the end.
    if (days % 5 === 4) await reviewAllMinimums(stage.workOf(jobActor('checkAlarms')));
    if (days % 5 === 2) await workThrough(stage);
  }
  yield stage.present.now;
  await addOldMachine(stage);
  await reviewAllMinimums(stage.workOf(jobActor('checkAlarms')));
  await raiseOverdue(stage);
}
