import { Checkbox } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { slotViews } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { LabelsDialog, type Label } from '@renderer/kit/print/LabelsDialog';
import { useT } from '@renderer/state/i18n';
import { describeUse } from './slot-text';

/** For some of a cabinet's slots, or all. The counter scans their codes. */
export function SlotLabels({ cabinetId, slotIds }: { cabinetId: number; slotIds?: readonly number[] }) {
  const t = useT();
  const query = useRead(slotViews.labels, { id: cabinetId });
  const [withBinding, setWithBinding] = useState(true);

  function labelOf(slot: Received<typeof slotViews.labels>[number]): Label {
    const { code, position, cabinetName, side, purpose, productName, specification, brandName, occupantName } = slot;
    const hasUse = side === 'return' || purpose !== 'stock' || productName !== null;
    const binding = [hasUse ? describeUse(slot, t) : '', specification ?? '', brandName ?? '', occupantName ?? ''];
    return { code, heading: position, details: [...(withBinding ? binding : []), cabinetName] };
  }

  return (
    <LabelsDialog
      title={t('slot.labels.title')}
      labels={(query.data ?? []).filter(({ id }) => slotIds?.includes(id) ?? true).map(labelOf)}
      controls={
        <Loaded query={query}>
          {() => (
            <Checkbox checked={withBinding} onChange={({ target }) => setWithBinding(target.checked)}>
              {t('slot.labels.withBinding')}
            </Checkbox>
          )}
        </Loaded>
      }
    />
  );
}
