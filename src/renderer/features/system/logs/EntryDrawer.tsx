import { Descriptions } from 'antd';
import type { ReactNode } from 'react';
import type { Area } from '@shared/core/i18n/messages';
import { Drawer } from '@renderer/kit/Drawer';
import { useT } from '@renderer/state/i18n';

/** One log entry in full, by field. Empty fields are left out. */
export function EntryDrawer({ area, facts }: { area: Area; facts: Record<string, ReactNode> }) {
  const t = useT();
  const items = Object.entries(facts)
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, children]) => ({ key: name, label: t.field(area, name), children }));
  return (
    <Drawer title={t(`${area}.title`)}>
      <Descriptions
        bordered
        size="small"
        column={1}
        items={items}
        styles={{ label: { width: 140 }, content: { whiteSpace: 'pre-wrap', wordBreak: 'break-word' } }}
      />
    </Drawer>
  );
}
