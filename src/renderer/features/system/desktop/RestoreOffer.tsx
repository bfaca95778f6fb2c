import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Flex } from 'antd';
import dayjs from 'dayjs';
import { useState } from 'react';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import type { Message } from '@shared/core/i18n/messages';
import { useT } from '@renderer/state/i18n';

/** Offers the last good backup in place of a database that is damaged or gone. A restore reloads the window. */
export function RestoreOffer({ desktop }: { desktop: DesktopApi }) {
  const t = useT();
  const [busy, setBusy] = useState<'listed' | 'file'>();
  const [failure, setFailure] = useState<Message | null>(null);
  const { data: backup, isPending } = useQuery({
    queryKey: ['lastGoodBackup'],
    queryFn: () => desktop.lastGoodBackup(),
  });

  async function restore(name: string | null) {
    setBusy(name === null ? 'file' : 'listed');
    const outcome = await desktop.restoreBackup(name).finally(() => setBusy(undefined));
    setFailure(outcome === 'cancelled' || outcome.ok ? null : outcome.failure);
  }

  if (isPending) return <Alert type="info" role="status" showIcon title={t('desktop.restore.looking')} />;
  const choices = (
    <Flex vertical gap={10}>
      {t(backup ? 'desktop.restore.consequence' : 'desktop.restore.elsewhere')}
      <Flex gap={8}>
        {backup && (
          <Button
            type="primary"
            loading={busy === 'listed'}
            disabled={busy === 'file'}
            onClick={() => restore(backup.name)}
          >
            {t('desktop.restore.thisOne')}
          </Button>
        )}
        <Button loading={busy === 'file'} disabled={busy === 'listed'} onClick={() => restore(null)}>
          {t('desktop.restore.fromFile')}
        </Button>
      </Flex>
    </Flex>
  );
  // In this PC's time zone, since the factory's is in the database.
  const title = backup
    ? t('desktop.restore.offer', { time: dayjs(backup.at).format('YYYY-MM-DD HH:mm') })
    : t('desktop.restore.none');
  return (
    <>
      <Alert
        type="info"
        role="status"
        title={<strong>{title}</strong>}
        description={choices}
        style={{ padding: '10px 12px' }}
      />
      {failure && <Alert type="error" showIcon title={t(failure.key, failure.params)} />}
    </>
  );
}
