import { machines } from '@shared/plant/machines';
import { shifts } from '@shared/plant/shifts';
import { storerooms } from '@shared/stock/storerooms';
import type { Work } from '@server/core/context';
import { addMachine } from '@server/plant/machines';
import { addShift } from '@server/plant/shifts';
import { addStoreroom } from '@server/stock/stores/storerooms';
import type { People } from './people';

const groupNames = { milling: '加工中心', turning: '数控车床' };

const machineList = {
  milling: ['立加1号 VMC850', '立加2号 VMC850', '立加3号 VMC1060', '立加4号 VMC1060', '卧加1号 HMC630', '五轴1号 U500'],
  turning: ['数车1号 CK6140', '数车2号 CK6140', '数车3号 CK6150', '车铣复合1号 TM250'],
};

const shiftList = [
  { name: '早班', startTime: '07:00', endTime: '15:00' },
  { name: '中班', startTime: '15:00', endTime: '23:00' },
  { name: '夜班', startTime: '23:00', endTime: '07:00', note: '只开关键设备' },
];

/** The demo's storerooms, machines and shifts. */
export async function addPlaces(work: Work, { orgIds }: People) {
  for (const shift of shiftList) await addShift(work, shifts.add.input.parse(shift));

  const machineIds = { milling: [] as number[], turning: [] as number[] };
  for (const workshop of ['milling', 'turning'] as const) {
    for (const [index, machine] of machineList[workshop].entries()) {
      const [name, model] = machine.split(' ');
      const code = `${workshop === 'milling' ? 'MC' : 'CN'}-0${index + 1}`;
      const form = machines.add.input.parse({
        name,
        model,
        code,
        orgId: orgIds[workshop],
        groupName: groupNames[workshop],
      });
      machineIds[workshop].push(await addMachine(work, form));
    }
  }

  const storeroom = (name: string, orgId: number, note: string) =>
    addStoreroom(work, storerooms.add.input.parse({ name, orgId, note }));
  return {
    machineIds,
    storeId: await storeroom('刀具总库', orgIds.stores, '新刀和修磨回厂的刀具'),
    backRoomId: await storeroom('刀具室周转库', orgIds.crib, '回收的旧刀、待修磨和报废的刀具'),
  };
}

export type Places = Awaited<ReturnType<typeof addPlaces>>;
