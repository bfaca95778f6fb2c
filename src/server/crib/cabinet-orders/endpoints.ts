import { newOrders } from '@shared/crib/new-orders';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { read, write } from '@server/core/endpoint';
import { choiceEndpoints } from './choices';
import { collectLine, orderCollection } from './collect';
import { depositForHandOver, orderHandOver, pickUpHandOver } from './hand-over';
import { orderReplacement } from './new-replacement';
import { orderDetails } from './order-details';
import { orderRows } from './order-list';
import { depositOldTool, takeNewTool } from './replace';
import { loadLine, orderReplenishment } from './replenish';
import { scanForOrder } from './scan';
import * as steps from './steps';
import { refill } from '@shared/crib/refill';
import { refillProposal } from './refill';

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
