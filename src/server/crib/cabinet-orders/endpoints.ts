import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import { refill } from '@shared/crib/refill';
import { read, write } from '@server/core/endpoint';
import { choiceEndpoints } from './choices';
import { collectLine, orderCollection } from './collect';
import { depositForHandOver, orderHandOver, pickUpHandOver } from './hand-over';
import { orderDetails, orderRows } from './order-list';
import { refillProposal } from './refill';
import { depositOldTool, orderReplacement, takeNewTool } from './replace';
import { loadLine, orderReplenishment } from './replenish';
import { scanForOrder } from './scan';
import * as steps from './steps';

export const cabinetOrderEndpoints = [
  ...orderRows.endpoints(cabinetOrders.export),
  ...choiceEndpoints,
  ...refillProposal.endpoints(refill.export),
  read(cabinetOrders.get, orderDetails),
  write(scanOrder, scanForOrder),

  write(newOrders.replenish, orderReplenishment),
  write(newOrders.replace, orderReplacement),
  write(newOrders.handOver, orderHandOver),
  write(newOrders.collect, orderCollection),

  write(orderSteps.reassign, steps.reassignOrder),
  write(orderSteps.accept, steps.acceptOrder),
  write(orderSteps.start, steps.startOrder),
  write(orderSteps.load, loadLine),
  write(orderSteps.collect, collectLine),
  write(orderSteps.takeNew, takeNewTool),
  write(orderSteps.depositOld, depositOldTool),
  write(orderSteps.deposit, depositForHandOver),
  write(orderSteps.pickUp, pickUpHandOver),
  write(orderSteps.finish, steps.finishOrder),
  write(orderSteps.settle, steps.settleOrder),
  write(orderSteps.cancel, steps.cancelOrder),
  write(orderSteps.terminate, steps.terminateOrder),
  write(orderSteps.flag, steps.flagOrder),
  write(orderSteps.clearFlag, steps.clearOrderFlag),
  write(orderSteps.renewCode, steps.renewOrderCode),
];
