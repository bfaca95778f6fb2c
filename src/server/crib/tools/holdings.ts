import { tools } from '@shared/crib/tools';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/http/endpoint';
import { listing } from '@server/core/lists/listing';
import { markedCode } from '../ledger/piles';

/** Who holds what. Unmarked pieces are interchangeable, so each person has one row per product. */
const holdings = ({ db }: Reading) =>
  db
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('user', 'user.id', 'tool.holderId')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id as holderId', 'user.nickName as holderName', 'org.id as orgId', 'org.name as orgName'])
    .select([
      'product.id as productId',
      'product.productName',
      'product.specification',
      'product.marked',
      markedCode.as('code'),
    ])
    .select(({ fn }) => [fn.min('tool.id').as('id'), fn.countAll<number>().as('quantity')])
    .select(({ fn }) => [fn.min('tool.takenAt').$notNull().as('takenAt'), fn.min('tool.dueAt').$notNull().as('dueAt')])
    .where('tool.status', '=', 'inUse')
    .groupBy(['user.id', 'org.id', 'product.id', markedCode]);

const everyone = listing(tools.holdings, {
  query: (reading) => holdings(reading).where((eb) => reading.scope.filter(eb.ref('user.orgId'), eb.ref('user.id'))),
  order: [
    ['takenAt', 'desc'],
    ['id', 'desc'],
  ],
});

export const holdingEndpoints = [
  ...everyone.endpoints(tools.exportHoldings),
  read(tools.mine, (reading) =>
    holdings(reading).where('tool.holderId', '=', reading.actor.id).orderBy('takenAt', 'desc').orderBy('id').execute(),
  ),
];
