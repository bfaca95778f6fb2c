import { Alert, Button, Descriptions, Flex, Typography } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { cabinetLink, linkStates } from '@shared/cabinet-link/link';
import { submit, useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { Loaded } from '@renderer/kit/Loaded';
import type { Extensions } from '@renderer/kit/module';
import { useClose } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { translate, useT } from '@renderer/state/i18n';
import { OnlineTag } from '@renderer/features/stock/cabinets/OnlineTag';

const Copyable = ({ text }: { text: string }) => (
  <Typography.Text code copyable>
    {text}
  </Typography.Text>
);

function Settings({ link, secret }: { link: Received<typeof cabinetLink.get>; secret: string | undefined }) {
  const t = useT();
  const { broker, issuedAt, lastContactAt } = link;
  const issued = issuedAt ? t('link.issuedAt', { time: issuedAt }) : t('link.noSecret');
  const addresses = broker.addresses.flatMap((address) =>
    link.allowsPlain && !broker.outside && address.startsWith('mqtts:')
      ? [address, address.replace('mqtts:', 'mqtt:')]
      : [address],
  );
  const facts = {
    online: (
      <Flex gap={8}>
        <OnlineTag online={link.online} />
        {lastContactAt && <span className="muted">{t('cabinet.lastHeard', { time: lastContactAt })}</span>}
      </Flex>
    ),
    broker: (
      <Flex gap={8}>
        <StatusTag choices={linkStates} value={broker.state} />
        {broker.state === 'off' && <span className="muted">{t('link.opensLater')}</span>}
      </Flex>
    ),
    ...(addresses.length > 0 && {
      addresses: (
        <Flex vertical>
          {addresses.map((address) => (
            <Copyable key={address} text={address} />
          ))}
        </Flex>
      ),
    }),
    userName: <Copyable text={link.userName} />,
    secret: secret && issuedAt ? <Copyable text={secret} /> : issued,
  };
  const items = Object.entries(facts).map(([key, children]) => ({ key, label: t.field('link', key), children }));
  return (
    <Flex vertical gap={12}>
      <Descriptions bordered column={1} size="small" items={items} />
      {secret && issuedAt && <Alert type="warning" showIcon title={t('link.shownOnce')} />}
      {link.plainRefused && <Alert type="error" showIcon title={t('cabinet.plainRefusedHint')} />}
      {broker.problem && <Alert type="error" showIcon title={broker.problem} />}
      {broker.outside && <Alert type="info" showIcon title={t('link.tellBroker')} />}
    </Flex>
  );
}

/** What to enter in a cabinet so that it connects, and whether it has. */
function LinkDialog({ id, name }: { id: number; name: string }) {
  const t = useT();
  const close = useClose();
  const query = useRead(cabinetLink.get, { id });
  const [secret, setSecret] = useState<string>();
  const hasSecret = !!query.data?.issuedAt;
  const actions = [
    hasSecret &&
      command(
        t('link.revoke'),
        cabinetLink.revokeSecret,
        { id },
        { danger: true, confirm: t('link.revokeQuestion', { name }) },
      ),
    query.data && {
      label: t(hasSecret ? 'link.replace' : 'link.issue'),
      primary: !hasSecret,
      confirm: hasSecret ? t('link.replaceQuestion', { name }) : undefined,
      run: async () => setSecret((await submit(cabinetLink.issueSecret, { id })).secret),
    },
  ];
  const footer = (
    <Flex justify="space-between">
      <ActionButtons actions={actions} />
      <Button onClick={close}>{t('cabinetEvent.close')}</Button>
    </Flex>
  );
  return (
    <Dialog title={`${t('link.title')} · ${name}`} width={600} footer={footer}>
      <Loaded query={query}>{(link) => <Settings link={link} secret={secret} />}</Loaded>
    </Dialog>
  );
}

export const cabinetActions: Extensions['cabinetActions'] = ({ id, name, type }, show) => [
  type === 'main' && {
    label: translate('action.link'),
    permission: cabinetLink.get.permission,
    run: () => show(<LinkDialog id={id} name={name} />),
  },
];

export const slotActions: Extensions['slotActions'] = ({ id, position }, online) => {
  const texts = { confirm: translate('link.openQuestion', { slot: position }), success: translate('link.opened') };
  return [online && command(translate('action.open'), cabinetLink.openSlot, { id }, texts)];
};
