import { product } from '@server/catalogue/restore';
import { place, slotName } from '@server/stock/restore';
import { joined, of, person, worded, type RestoreRules } from '@server/system/backups/restore-rules';

export const restore: RestoreRules = {
  sort: 40,
  bookings: [
    {
      table: 'workOrder',
      at: 'it.createdAt',
      what: worded('movement.document.workOrder'),
      subject: joined('it.code', 'it.name'),
      toName: of('cabinet', 'it.cabinetId'),
      personName: person('it.receiverId'),
      actorName: 'it.originatorName',
      details: joined(
        `(select group_concat(${joined(slotName('line.slotId'), product('line.productId'))} || ' × ' || line.quantity, ', ' order by line.id)
        from today.workOrderLine as line where line.workOrderId = it.id)`,
        'it.note',
      ),
    },
    {
      table: 'countLine',
      changed:
        'it.countedAt is not null and it.countedAt is not (select countedAt from main.countLine where id = it.id)',
      at: 'it.countedAt',
      what: worded('movement.document.stockCount'),
      subject: product('it.productId'),
      quantity: 'it.counted',
      fromName: place('place'),
      actorName: 'it.counterName',
      details: of('stockCount', 'it.countId', 'code'),
    },
    {
      table: 'approvalRequest',
      where: 'it.countId is null and it.decidedAt is null',
      at: 'it.requestedAt',
      what: worded('movement.document.loss'),
      subject: product('it.productId'),
      quantity: 'it.quantity',
      fromName: place('place'),
      personName: person('it.personId'),
      actorName: 'it.requesterName',
      details: 'it.note',
    },
  ],
};
