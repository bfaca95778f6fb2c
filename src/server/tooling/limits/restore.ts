import { limitEffects, limitKinds, limitMeasures, limitPeriods } from '@shared/tooling/limits';
import { product } from '@server/catalogue/restore';
import { chosen, disabled, of, org, person, ticked, type LostRecord } from '@server/system/backups/restore-rules';

export const lostLimits: LostRecord = {
  table: 'limitRule',
  what: 'limit.title',
  subject: `coalesce(${product('it.productId')}, ${of('category', 'it.categoryId')}, '')`,
  fields: {
    ...chosen(limitKinds, 'it.kind'),
    ...chosen(limitEffects, 'it.effect'),
    'limit.field.userId': person('it.userId'),
    ...org,
    'limit.field.together': ticked('it.together'),
    'limit.field.margin': 'it.margin',
    ...chosen(limitMeasures, 'it.measure'),
    ...chosen(limitPeriods, 'it.period'),
    'limit.field.pieces': 'it.pieces',
    'limit.field.money': 'it.money / 100.0',
    'limit.field.fromPrice': 'it.fromPrice / 100.0',
    ...disabled,
  },
};
