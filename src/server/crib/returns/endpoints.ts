import { alarms } from '@shared/alarms/alarms';
import { regrinding } from '@shared/crib/regrinding';
import { returns, wrongItems } from '@shared/crib/returns';
import { alarmWithDeliveries } from '@server/alarms/alarms';
import { productLabel } from '@server/catalogue/products';
import { read, write } from '@server/core/endpoint';
import { collectPiles, emptySlots, returnedListEndpoints } from './collect';
import { putBack, suitableSlots } from './put-back';
import { dispatchNote, giveUp, receiveBack, recentGrinders, regrindListEndpoints, sendOut } from './regrinding';
import { scrapListEndpoints } from './scrap-list';
import { reportWrong, takersOfAlarm, takersSinceLoad } from './wrong-items';

export const returnEndpoints = [
  ...returnedListEndpoints,
  write(returns.collect, collectPiles),
  write(returns.emptySlots, emptySlots),
  write(returns.putBack, putBack),
  read(returns.suitableSlots, suitableSlots),

  write(wrongItems.report, reportWrong),
  read(alarms.get, async (reading, { id }) => {
    const alarm = await alarmWithDeliveries(reading, id);
    const product = await reading.db
      .selectFrom('product')
      .select(['productName', 'specification', 'brandLabel'])
      .where('id', '=', alarm.productId ?? 0)
      .executeTakeFirst();
    return {
      ...alarm,
      product: product ? productLabel(product) : null,
      takers: alarm.kind === 'wrongFill' ? await takersOfAlarm(reading, alarm) : [],
    };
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
