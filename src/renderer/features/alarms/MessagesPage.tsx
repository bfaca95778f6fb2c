import { Button, Checkbox, Select } from 'antd';
import { alarmKinds } from '@shared/alarms/alarm-flow';
import { channels } from '@shared/alarms/channels';
import {
  channelWays,
  deliveryStatuses,
  deliveryWays,
  mailSecurities,
  reachesAccount,
  type DeliveryRow,
} from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import type { Received } from '@shared/core/api/route';
import { languageNames, languages } from '@shared/core/i18n/languages';
import type { Translate } from '@shared/core/i18n/messages';
import { lookups } from '@shared/system/lookups';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { optionsOf } from '@renderer/kit/inputs/ChoiceSelect';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose, usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useLanguage, useT } from '@renderer/state/i18n';
import './alarms.css';

type Channels = Received<typeof channels.get>;

const storedHint = ({ unreadable }: { unreadable: boolean }) =>
  unreadable ? 'channel.error.enterAgain' : 'channel.hint.stored';

function MailForm({ stored }: { stored: Channels['email'] }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={channels.saveMail}
      title={t('channel.formTitle', { way: { key: deliveryWays.label('email') } })}
      initial={{ ...stored, enabled: stored.enabled || !stored.host }}
      success={() => t('channel.saved')}
      fields={(field) => [
        field.text('host'),
        field.choice('security', mailSecurities, { wide: true }),
        field.number('port', { hint: t('channel.hint.port') }),
        field.text('sender'),
        field.text('account', { hint: t('channel.hint.account') }),
        field.password('password', { hint: t(stored.account ? storedHint(stored) : 'channel.hint.password') }),
        field.flag('enabled'),
      ]}
    />
  );
}

function GroupForm({ way, stored }: { way: 'wecom' | 'dingtalk'; stored: Channels['wecom'] }) {
  const t = useT();
  const kept = t(storedHint(stored));
  return (
    <DialogForm
      compact
      route={channels.saveGroup}
      title={t('channel.formTitle', { way: { key: deliveryWays.label(way) } })}
      lead={t(`channel.lead.${way}`)}
      initial={{ way, signed: stored.signed, version: stored.version, enabled: stored.enabled || !stored.host }}
      success={() => t('channel.saved')}
      fields={(field, { signed }) => [
        field.password('webhook', { required: !stored.host, hint: stored.host && kept }),
        way === 'dingtalk' && field.flag('signed'),
        signed &&
          field.password('secret', { required: !stored.signed, hint: stored.signed ? kept : t('channel.hint.secret') }),
        field.flag('enabled'),
      ]}
    />
  );
}

const stateColours = { on: 'green', off: 'default', unset: 'default', unreadable: 'red' } as const;

/** The three channels that leave the server, each with its state and its settings. */
function ChannelCards() {
  const t = useT();
  const { show } = usePage();
  const { data } = useRead(channels.get, {});

  return (
    <div className="channel-cards">
      {channelWays.map((way) => {
        const { enabled, host, unreadable } = data?.[way] ?? {};
        const state = unreadable ? 'unreadable' : enabled ? 'on' : host ? 'off' : 'unset';
        const setUp = data && {
          label: t('channel.setUp'),
          permission: channels.saveMail.permission,
          run: () =>
            show(way === 'email' ? <MailForm stored={data.email} /> : <GroupForm way={way} stored={data[way]} />),
        };
        return (
          <section key={way} className="panel" aria-label={t(deliveryWays.label(way))}>
            <strong>{t(deliveryWays.label(way))}</strong>
            {data && <ColourTag colour={stateColours[state]}>{t(`channel.state.${state}`)}</ColourTag>}
            <span className="channel-host muted" title={host}>
              {host}
            </span>
            <ActionButtons actions={[setUp]} />
          </section>
        );
      })}
    </div>
  );
}

/** Another server may be the one that sends, and it pushes nothing to this window. */
const pollInterval = 3000;

function outcomeOf({ way, status, cause }: DeliveryRow, t: Translate) {
  if (status === 'failed') return cause;
  if (status === 'sent') return t(`recipient.arrived.${way}`);
  return t(way === 'desktop' ? 'delivery.awaitsUser' : 'recipient.testing');
}

/** Follows a test's messages through the outbox. */
function TestDialog({ notifier, ids }: { notifier: string; ids: number[] }) {
  const t = useT();
  const close = useClose();
  const query = useRead(recipients.testResults, { ids }, { poll: pollInterval });
  return (
    <Dialog
      title={t('recipient.testTitle', { notifier })}
      width={560}
      footer={<Button onClick={close}>{t('recipient.closeTest')}</Button>}
    >
      <Loaded query={query}>
        {(results) => (
          <ul className="delivery-lines" aria-live="polite">
            {results.map((result) => (
              <li key={result.id}>
                <div>
                  <strong>{t(deliveryWays.label(result.way))}</strong> <span className="muted">{result.address}</span>
                  <div>{outcomeOf(result, t)}</div>
                </div>
                <StatusTag choices={deliveryStatuses} value={result.status} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Dialog>
  );
}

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
          notifier: ({ userId, notifier }) => (
            <RecordLink kind="person" id={userId}>
              {notifier}
            </RecordLink>
          ),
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
