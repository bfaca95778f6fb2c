import { PlusOutlined } from '@ant-design/icons';
import { Alert, Button, Flex, Typography } from 'antd';
import { apiKeys } from '@shared/system/api-keys';
import { lookups } from '@shared/system/lookups';
import { isOffered } from '@shared/system/withheld';
import { command } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useClose, usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';

function NewKey({ value }: { value: string }) {
  const t = useT();
  const close = useClose();
  return (
    <Dialog
      title={t('apiKey.add')}
      width={600}
      footer={
        <Button type="primary" onClick={close}>
          {t('apiKey.done')}
        </Button>
      }
    >
      <Flex vertical gap={12}>
        <Alert type="warning" showIcon title={t('apiKey.shownOnce')} />
        <Typography.Text code copyable>
          {value}
        </Typography.Text>
        <span className="muted">{t('apiKey.howToSend')}</span>
      </Flex>
    </Dialog>
  );
}

export default function ApiKeysPage() {
  const t = useT();
  const { show } = usePage();
  const form = (
    <DialogForm
      compact
      route={apiKeys.add}
      title={t('apiKey.add')}
      fields={(field) => [field.text('name'), field.picker('userId', lookups.users, { hint: t('apiKey.userHint') })]}
      onDone={({ key }) => show(<NewKey value={key} />)}
    />
  );
  const adding = { label: t('apiKey.add'), icon: <PlusOutlined />, primary: true, permission: apiKeys.add.permission };
  return (
    <ListPage
      source={apiKeys.list}
      exportRoute={apiKeys.export}
      cells={{
        personName: ({ userId, personName }) => (
          <RecordLink kind="person" id={userId}>
            {personName}
          </RecordLink>
        ),
      }}
      actions={[{ ...adding, run: () => show(form) }]}
      rowActions={({ id, name, withheld }) => [
        isOffered({ withheld }, apiKeys.revoke) &&
          command(
            t('apiKey.revoke'),
            apiKeys.revoke,
            { ids: [id] },
            { danger: true, confirm: t('apiKey.revokeQuestion', { name }) },
          ),
      ]}
      emptyHint={t('apiKey.empty')}
    />
  );
}
