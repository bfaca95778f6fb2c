import { product } from '@server/catalogue/restore';
import { joined, of, person, worded, type LostBooking } from '@server/system/backups/restore-rules';

const ofTake = (column: string) => of('movement', 'it.takeId', column);

export const lostAssignments: LostBooking = {
  table: 'chargeAssignment',
  where: 'it.movementId = it.takeId',
  at: 'it.at',
  what: worded('charge.lost'),
  subject: product(ofTake('productId')),
  quantity: ofTake('quantity'),
  personName: person(ofTake('holderId')),
  actorName: 'it.actorName',
  details: joined(
    `'#' || it.takeId`,
    of('productionOrder', 'it.orderId', 'code'),
    of('orderStep', 'it.stepId'),
    of('machine', 'it.machineId', 'code'),
  ),
};
