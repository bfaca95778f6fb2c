import { minute } from '@shared/core/time';
import { calls, type CallKind } from '@shared/production/calls';
import { found } from '@server/core/refusal';
import { unansweredCalls } from '@server/production/calls/call-alarms';
import { seededRandom } from '../../random';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

const troubles: [CallKind, note: string, result: string][] = [
  ['tool', '精镗刀崩刃，柜里没有备刀', '从刀具室送来一把，已对刀'],
  ['material', '毛坯只剩 5 件', '已补料 120 件'],
  ['quality', '孔径接近上限，请复测', '复测合格，刀补 -0.01'],
  ['fault', '润滑油压力报警', '清洗滤网，补加导轨油'],
  ['tool', '', '已更换刀片'],
  ['material', '周转筐用完了', '已送到'],
  ['quality', '端面有振纹', '降低转速后合格'],
];

const answerers = { fault: 'supervisor', material: 'storekeeper', tool: 'attendant', quality: 'inspector' } as const;

/** Three weeks of calls, of which a few went higher and one was a slip of the thumb. The last has just been answered. */
export async function* callForHelp(stage: Stage): Story {
  const { accounts, call, after } = stage;
  const random = seededRandom(23);
  function raise(round: number, kind: CallKind, note: string) {
    const workshop = round % 3 === 0 ? 'turning' : 'milling';
    const [machineIds, crew] = [stage.machineIds[workshop], stage.operators[workshop]];
    const caller = found(crew[round % machineIds.length]);
    const machineId = found(machineIds[round % machineIds.length]);
    return call(caller, calls.raise, { machineId, kind, note }).then(({ id }) => ({ id, caller }));
  }

  for (let round = 1; round <= 18; round += 1) {
    yield daysAgo(stage, 20 - round, random.pick([8.2, 9.6, 10.4, 13.7, 15.3, 19.1]));
    const [kind, note, result] = found(troubles[round % troubles.length]);
    const { id, caller } = await raise(round, kind, note);
    if (round === 11) {
      yield after(minute);
      await call(caller, calls.withdraw, { id });
      continue;
    }
    if (round % 8 === 0) {
      yield after(10 * minute);
      await unansweredCalls.raise(stage.workOf(caller), id);
    }
    yield after(random.pick([1.2, 2.5, 3.1, 4.4, 6.8]) * minute);
    await call(accounts[answerers[kind]], calls.answer, { id });
    yield after(random.pick([5, 8, 12, 17, 26]) * minute);
    await call(accounts[answerers[kind]], calls.resolve, { id, result });
  }

  yield stage.present.now - 6 * minute;
  const { id } = await raise(19, 'material', '毛坯快用完了，还够半小时');
  yield after(2 * minute);
  await call(accounts.storekeeper, calls.answer, { id });
}
