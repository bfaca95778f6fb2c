import { Empty } from 'antd';
import type { ReactNode } from 'react';
import { useOwnBackend } from '../../../api/backend';
import { Panel } from '../../../kit/Panel';
import { useT } from '../../../state/i18n';

/** Another backend's menu may lead here, but it keeps no column choices. */
export function OwnBackendOnly({ children }: { children: ReactNode }) {
  const t = useT();
  if (useOwnBackend()) return children;
  return (
    <Panel>
      <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('columns.notOffered')} />
    </Panel>
  );
}
