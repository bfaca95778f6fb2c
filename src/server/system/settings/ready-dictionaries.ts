import type { ValueOf } from '@shared/core/api/choices';
import type { KeysUnder, MessageKey } from '@shared/core/i18n/messages';
import { defectReasons } from '@shared/production/flow';
import { toolMaterials, type tagStyles } from '@shared/system/dictionaries';
import { readMeta, writeMeta } from '@server/core/db/meta';
import type { Tx } from '@server/core/db/schema';
import { inEveryLanguage } from '@server/core/translate';

type Entry = [value: string, label: MessageKey, style?: ValueOf<typeof tagStyles>];

const materials: KeysUnder<'dictionary.material'>[] = [
  'carbide',
  'coatedCarbide',
  'hss',
  'cobaltHss',
  'powderHss',
  'cermet',
  'ceramic',
  'cbn',
  'pcd',
  'alloySteel',
];

const defects: KeysUnder<'dictionary.defect'>[] = [
  'size',
  'form',
  'finish',
  'burr',
  'damage',
  'thread',
  'material',
  'missed',
  'other',
];

/** The `sys_` types name the codes of our own system calls, for the stock RuoYi console, which takes its labels from them. */
const readyDictionaries: Record<KeysUnder<'dictionary.ready'>, Entry[]> = {
  // A product's material is free text that people read and import, so the value is a name rather than a code.
  [toolMaterials]: materials.map((material) => {
    const label = `dictionary.material.${material}` as const;
    return [inEveryLanguage(label).nameZh, label];
  }),
  [defectReasons]: defects.map((defect) => [defect, `dictionary.defect.${defect}`]),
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

/** Each is installed once, so that one that an administrator deletes stays deleted. */
export async function installDictionaries(tx: Tx, createdAt: number) {
  for (const type of Object.keys(readyDictionaries) as (keyof typeof readyDictionaries)[]) {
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
    const entries = readyDictionaries[type].map(([value, label, listClass = 'default'], index) => {
      return { typeId: added.id, value, ...inEveryLanguage(label), listClass, sort: index + 1, createdAt };
    });
    await tx.insertInto('dictEntry').values(entries).execute();
  }
}
