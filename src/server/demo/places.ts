import type { Work } from '@server/core/context';
import { initialsOf } from '@server/core/db/text-search';
import type { People } from './people';

const machines = {
  milling: ['立加1号 VMC850', '立加2号 VMC850', '立加3号 VMC1060', '立加4号 VMC1060', '卧加1号 HMC630', '五轴1号 U500'],
  turning: ['数车1号 CK6140', '数车2号 CK6140', '数车3号 CK6150', '车铣复合1号 TM250'],
};

/** The demo's storerooms and machines. */
export async function addPlaces({ tx }: Work, { orgIds }: People) {
  async function add(table: 'storeroom' | 'machine', values: { name: string; orgId: number; code?: string }) {
    const row = { ...values, initials: await initialsOf(values.name) };
    return (await tx.insertInto(table).values(row).returning('id').executeTakeFirstOrThrow()).id;
  }

  const machineIds = { milling: [] as number[], turning: [] as number[] };
  for (const workshop of ['milling', 'turning'] as const) {
    for (const [index, name] of machines[workshop].entries()) {
      const code = `${workshop === 'milling' ? 'MC' : 'CN'}-0${index + 1}`;
      machineIds[workshop].push(await add('machine', { name, code, orgId: orgIds[workshop] }));
    }
  }
  return {
    machineIds,
    /** New tools. */
    storeId: await add('storeroom', { name: '刀具总库', orgId: orgIds.stores }),
    /** What has come back. */
    backRoomId: await add('storeroom', { name: '刀具室周转库', orgId: orgIds.crib }),
  };
}

export type Places = Awaited<ReturnType<typeof addPlaces>>;
