import { callKinds } from '@shared/production/calls';
import { chosen, of, worded, type LostBooking, type LostRecord } from '@server/system/backups/restore-rules';

const roleNames = (column: string) =>
  `(select group_concat(name, ', ') from today.role where instr(',' || ${column} || ',', ',' || id || ','))`;

export const lostCallRules: LostRecord = {
  table: 'callRule',
  what: 'call.field.rules',
  subject: roleNames('it.roleIds'),
  fields: {
    ...chosen(callKinds, 'it.kind'),
    'call.field.minutes': 'it.minutes',
    'call.field.higherRoleIds': roleNames('it.higherRoleIds'),
  },
};

/** Only a call that is still open is worth making again. */
export const lostCalls: LostBooking[] = callKinds.values.map((kind) => ({
  table: 'helpCall',
  where: `it.kind = '${kind}' and it.closedAt is null`,
  at: 'it.calledAt',
  what: worded(`alarm.kind.${kind}Call`),
  subject: of('machine', 'it.machineId'),
  actorName: 'it.callerName',
  details: 'it.note',
}));
