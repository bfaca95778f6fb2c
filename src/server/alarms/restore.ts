import { alarmKinds } from '@shared/alarms/alarm-flow';
import { deliveryWays } from '@shared/alarms/deliveries';
import { chosen, disabled, of, person, type RestoreRules } from '@server/system/backups/restore-rules';

export const restore: RestoreRules = {
  sort: 70,
  access: ['channel'],
  records: [
    {
      table: 'recipient',
      what: 'recipient.title',
      subject: 'it.notifier',
      fields: {
        'recipient.field.phone': 'it.phone',
        'field.email': 'it.email',
        'recipient.field.userName': person('it.userId'),
        'recipient.field.orgName': of('org', 'it.orgId'),
        ...chosen(alarmKinds, 'it.kinds'),
        ...chosen(deliveryWays, 'it.ways'),
        ...disabled,
      },
    },
  ],
};
