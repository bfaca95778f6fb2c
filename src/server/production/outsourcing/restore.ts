import type { MessageKey } from '@shared/core/i18n/messages';
import { outcomeNames } from '@shared/production/dispatching';
import { joined, of, worded, type LostBooking } from '@server/system/backups/restore-rules';

const ofNote = (column: string, noteId = 'it.noteId') => of('dispatchNote', noteId, column);
const supplier = (noteId?: string) => of('supplier', ofNote('supplierId', noteId));
const orderAndStep = (row: string) =>
  joined(of('productionOrder', `${row}.orderId`, 'code'), of('orderStep', `${row}.stepId`));

const dispatch = {
  table: 'dispatch',
  at: ofNote('sentAt'),
  subject: joined(orderAndStep('it'), ofNote('code')),
  quantity: 'it.quantity',
  toName: supplier(),
  actorName: ofNote('actorName'),
  details: joined('it.promisedOn', `'¥' || (it.price / 10000.0)`, ofNote('note')),
} as const;

const ofDispatch = (value: string) => `(select ${value} from today.dispatch as line where line.id = it.dispatchId)`;

const returned = (column: string, what: MessageKey): LostBooking => ({
  table: 'dispatchReturn',
  where: `it.voidedAt is null and it.${column} > 0`,
  at: 'it.returnedAt',
  what: worded(what),
  subject: ofDispatch(joined(orderAndStep('line'), ofNote('code', 'line.noteId'))),
  quantity: `it.${column}`,
  fromName: ofDispatch(supplier('line.noteId')),
  actorName: 'it.actorName',
  details: joined('it.supplierNote', 'it.reason', 'it.note'),
});

const voidedSince = (table: string) => ({
  changed: `it.voidedAt is not null and it.id in (select id from main.${table} where voidedAt is null)`,
  where: undefined,
  at: 'it.voidedAt',
  details: 'it.voidReason',
});

const corrected = [...outcomeNames, 'supplierNote', 'reason'];

export const lostDispatches: LostBooking[] = [
  { ...dispatch, where: 'it.voidedAt is null', what: worded('outsource.lost.sent') },
  {
    ...dispatch,
    changed: `it.voidedAt is null and exists (select 1 from main.dispatch as was
      where was.id = it.id and (was.price <> it.price or was.promisedOn <> it.promisedOn))`,
    what: worded('outsource.lost.changed'),
  },
  { ...dispatch, ...voidedSince('dispatch'), what: worded('outsource.lost.voided') },
  returned('good', 'outsource.lost.good'),
  returned('scrap', 'outsource.lost.scrap'),
  returned('lost', 'outsource.lost.lost'),
  returned('unworked', 'outsource.lost.unworked'),
  {
    ...returned('good', 'outsource.lost.corrected'),
    changed: `exists (select 1 from main.dispatchReturn as was
      where was.id = it.id and (${corrected.map((name) => `was.${name} <> it.${name}`).join(' or ')}))`,
    where: 'it.voidedAt is null',
    details: joined(
      `concat_ws(' / ', ${outcomeNames.map((name) => `it.${name}`).join()})`,
      'it.supplierNote',
      'it.reason',
    ),
  },
  { ...returned('good', 'outsource.lost.returnVoided'), ...voidedSince('dispatchReturn') },
];
