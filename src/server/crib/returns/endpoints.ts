import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { wrongItems } from '@shared/crib/wrong-items';
import { alarms } from '@shared/alarms/alarms';
import { read, write } from '@server/core/endpoint';
import { alarmWithDeliveries } from '@server/alarms/alarms';
import { collectPiles, emptySlots } from './collect';
import { dispatchNote, recentGrinders } from './dispatches';
import { putBack } from './put-back';
import { giveUp, receiveBack, sendOut } from './regrinding';
import { regrindListEndpoints } from './regrind-list';
import { returnedListEndpoints } from './returned-list';
import { scrapListEndpoints } from './scrap-list';
import { suitableSlots } from './suitable-slots';
import { takersSinceLoad, takersOfAlarm } from './takers';
import { reportWrong } from './wrong-items';

export const returnEndpoints = [
  ...returnedListEndpoints,
  write(returns.collect, collectPiles),
  write(returns.emptySlots, emptySlots),
  write(returns.putBack, putBack),
  read(returns.suitableSlots, suitableSlots),

  write(wrongItems.report, reportWrong),
  read(alarms.get, async (reading, { id }) => {
    const alarm = await alarmWithDeliveries(reading, id);
    return { ...alarm, takers: alarm.kind === 'wrongFill' ? await takersOfAlarm(reading, alarm) : [] };
  }),
  read(wrongItems.takers, (reading, { id }) => takersSinceLoad(reading, id)),

  ...regrindListEndpoints,
  write(regrinding.sendOut, sendOut),
  write(regrinding.receiveBack, receiveBack),
  write(regrinding.giveUp, giveUp),
  read(regrinding.dispatch, dispatchNote),
  read(regrinding.grinders, recentGrinders),

  ...scrapListEndpoints,
];
