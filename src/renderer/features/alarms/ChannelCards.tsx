import type { Received } from '@shared/core/api/route';
import { channels } from '@shared/alarms/channels';
import { channelWays, deliveryWays, mailSecurities } from '@shared/alarms/deliveries';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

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
export function ChannelCards() {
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
