import { Checkbox, Select } from 'antd';
import { alarmKinds } from '@shared/alarms/alarm-flow';
import { channels } from '@shared/alarms/channels';
import { deliveryWays, reachesAccount } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import { languageNames, languages } from '@shared/core/i18n/languages';
import { lookups } from '@shared/system/lookups';
import { submit } from '@renderer/api/queries';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { optionsOf } from '@renderer/kit/inputs/ChoiceSelect';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useLanguage, useT } from '@renderer/state/i18n';
import { ChannelCards } from './ChannelCards';
import { TestDialog } from './TestDialog';
import './alarms.css';

const languageOptions = languages.map((value) => ({ value, label: languageNames[value] }));

const fields: ResourceFields<typeof recipients> =
  (t) =>
  (field, { ways = [] }) => [
    field.text('notifier'),
    field.text('phone', { hint: t('recipient.hint.phone') }),
    field.custom('ways', <Checkbox.Group className="recipient-ticks" options={optionsOf(deliveryWays, t)} />, {
      wide: true,
    }),
    field.picker('userId', lookups.users, { required: ways.some(reachesAccount), hint: t('recipient.hint.userId') }),
    field.text('email', { required: ways.includes('email') }),
    field.custom('kinds', <Checkbox.Group className="recipient-ticks" options={optionsOf(alarmKinds, t)} />, {
      wide: true,
    }),
    field.picker('orgId', lookups.orgs, { placeholder: t('alarm.wholeFactory'), hint: t('recipient.hint.orgId') }),
    field.custom('language', <Select options={languageOptions} />),
    field.flag('enabled'),
  ];

export default function MessagesPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const language = useLanguage((state) => state.language);

  return (
    <>
      {can(channels.get) && <ChannelCards />}
      <ResourcePage
        resource={recipients}
        fields={fields}
        initial={{ kinds: alarmKinds.values, ways: ['console'], language, enabled: true }}
        nameOf={({ notifier }) => notifier}
        emptyHint={t('recipient.empty')}
        rowActions={({ id, notifier }) => [
          {
            label: t('action.test'),
            permission: recipients.test.permission,
            run: async () => show(<TestDialog notifier={notifier} {...await submit(recipients.test, { id })} />),
          },
        ]}
        cells={{
          enabled: ({ id, notifier, enabled }) => (
            <SwitchCell
              label={notifier}
              value={enabled}
              route={recipients.changeStatus}
              input={(next) => ({ id, enabled: next })}
            />
          ),
        }}
      />
    </>
  );
}
