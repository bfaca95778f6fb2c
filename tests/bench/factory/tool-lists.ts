import type { Bulk } from './bulk';

/**
 * Six tools on each operation, of a fifth of the products, so that orders compete for them. One in twenty has no life,
 * and one product in ten a substitute. The open orders' first operations also list what was taken for them.
 */
export function fillToolLists({ database, sizes, insert }: Bulk) {
  const used = sizes.products / 5;
  insert('toolLine', sizes.parts * 12, {
    operationId: '(i + 5) / 6',
    tNumber: '1 + (i - 1) % 6',
    productId: `1 + i * 37 % ${used}`,
    mounted: 'iif(i % 3, 1, 2)',
    edges: 'iif(i % 3, 1, 4)',
    piecesPerEdge: 'iif(i % 20, 8 + i * 7 % 150, null)',
  });
  insert('productSubstitute', used / 10, { productId: 'i * 10', substituteId: `${used} + i` });
  database.exec(`update toolLine set productId = taken.productId from (
      select step.operationId, productId, row_number() over (partition by step.id order by movement.id) as tNumber
      from productionOrder join orderStep as step on step.orderId = productionOrder.id and sequence = 1
        join movement on movement.orderId = productionOrder.id and action = 'take'
      where status = 2) as taken
    where taken.operationId = toolLine.operationId and taken.tNumber = toolLine.tNumber and taken.tNumber <= 2`);
}
