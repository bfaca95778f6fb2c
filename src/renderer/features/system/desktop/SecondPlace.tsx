import { useQuery } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import { useState } from 'react';
import type { DesktopApi, IpcOutput } from '@shared/system/desktop/ipc';
import { useT } from '@renderer/state/i18n';

/** Says where a new factory's backups will go or, on a PC with one disk, asks for a place. */
export function SecondPlace({ desktop }: { desktop: DesktopApi }) {
  const t = useT();
  const [chosen, setChosen] = useState<IpcOutput<'secondPlace'>>();
  const { data: found } = useQuery({
    queryKey: ['secondPlace'],
    queryFn: () => desktop.secondPlace('find'),
    gcTime: 0,
  });
  const place = chosen ?? found;
  if (!place) return null;

  const folder = place.ok ? place.value : '';
  const words = folder ? t('backup.secondPlace.is', { folder }) : t('backup.secondPlace.ask');
  return (
    <Alert
      role="note"
      type={folder ? 'success' : 'warning'}
      title={place.ok ? words : t(place.failure.key, place.failure.params)}
      style={{ marginBottom: 12, wordBreak: 'break-word' }}
      action={
        <Button size="small" style={{ marginLeft: 8 }} onClick={() => desktop.secondPlace('choose').then(setChosen)}>
          {t('backup.secondPlace.choose')}
        </Button>
      }
    />
  );
}
