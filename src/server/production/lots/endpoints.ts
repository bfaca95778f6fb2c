import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { read, write } from '@server/core/endpoint';
import { finishRework, holding, inspectLot, shipLots, stockLot, voidingOf } from './bookings';
import { lotListEndpoints } from './lists';
import { suggestLocations } from './locations';
import { asLotRows, everyLot } from './lot-rows';

export const lotEndpoints = [
  ...lotListEndpoints,
  read(lots.current, (reading, { ids }) =>
    asLotRows(everyLot(reading).where('lot.id', 'in', ids))
      .orderBy('lot.id')
      .execute(),
  ),
  read(lots.locations, suggestLocations),

  write(lotActions.inspect, inspectLot),
  write(lotActions.reworked, finishRework),
  write(lotActions.voidQuality, voidingOf('inspect', 'reworked')),
  write(lotActions.stockIn, stockLot),
  write(lotActions.voidStockIn, voidingOf('stockIn')),
  write(lotActions.ship, shipLots),
  write(lotActions.voidShipment, voidingOf('ship')),
  write(lotActions.hold, holding(true)),
  write(lotActions.release, holding(false)),
];
