import { lotActions } from '@shared/production/lot-actions';
import { write } from '@server/core/http/endpoint';
import { finishRework, holding, inspectLot, shipLots, stockLot, voidingOf } from './bookings';

export const lotEndpoints = [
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
