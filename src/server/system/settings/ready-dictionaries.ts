import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Tx } from '@server/core/db/schema';
import { inEveryLanguage } from '@server/core/translate';
import type { HasModules } from '@server/core/module';
import type { ReadyDictionaries } from '../declarations';

/** These name the codes of our own system calls, for the stock RuoYi console, which takes its labels from them. */
const systemCodes: ReadyDictionaries = {
  sys_user_sex: [
    ['0', 'profile.sex.0'],
    ['1', 'profile.sex.1'],
    ['2', 'profile.sex.2'],
  ],
  sys_normal_disable: [
    ['0', 'common.status.0', 'success'],
    ['1', 'common.status.1', 'danger'],
  ],
  sys_show_hide: [
    ['0', 'dictionary.label.shown', 'primary'],
    ['1', 'dictionary.label.hidden'],
  ],
  sys_yes_no: [
    ['Y', 'common.yes', 'primary'],
    ['N', 'common.no'],
  ],
  sys_job_status: [
    ['0', 'dictionary.label.scheduled', 'success'],
    ['1', 'dictionary.label.paused', 'warning'],
  ],
  sys_job_group: [
    ['DEFAULT', 'job.group.DEFAULT'],
    ['SYSTEM', 'job.group.SYSTEM'],
  ],
  sys_common_status: [
    ['0', 'dictionary.label.succeeded', 'success'],
    ['1', 'dictionary.label.failed', 'danger'],
  ],
  sys_oper_type: (['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'] as const).map((code) => [
    code,
    `operationLog.kind.${code}`,
  ]),
};

export async function installDictionaries({ modules }: HasModules, tx: Tx, createdAt: number) {
  const ready = Object.assign(
    {},
    ...modules.map((one) => one.dictionaries),
    systemCodes,
  ) as Required<ReadyDictionaries>;
  for (const type of Object.keys(ready) as (keyof ReadyDictionaries)[]) {
    const mark = `dictionary ${type}`;
    if (await readMeta(tx, mark)) continue;
    await writeMeta(tx, mark, 'installed');

    const added = await tx
      .insertInto('dictType')
      .values({ type, ...inEveryLanguage(`dictionary.ready.${type}`), createdAt })
      .onConflict((conflict) => conflict.column('type').doNothing())
      .returning('id')
      .executeTakeFirst();
    if (!added) continue;
    const entries = ready[type].map(([value, label, listClass = 'default'], index) => {
      return { typeId: added.id, value, ...inEveryLanguage(label), listClass, sort: index + 1, createdAt };
    });
    await tx.insertInto('dictEntry').values(entries).execute();
  }
}
