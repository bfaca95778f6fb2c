import { Checkbox, Flex, QRCode, Radio } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { slotViews } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { describeUse } from './slot-text';
import './slot-labels.css';

const sizes = ['large', 'small'] as const;

function Label({ slot, withBinding }: { slot: Received<typeof slotViews.labels>[number]; withBinding: boolean }) {
  const t = useT();
  const { code, position, cabinetName, side, purpose, productName, specification, brandName, occupantName } = slot;
  const hasUse = side === 'return' || purpose !== 'stock' || productName !== null;
  return (
    <div className="slot-label">
      <QRCode type="svg" value={code} bordered={false} color="#000" bgColor="#fff" aria-label={code} />
      <div>
        <b>{position}</b>
        <span>{withBinding && occupantName ? `${occupantName} · ${cabinetName}` : cabinetName}</span>
        {withBinding && hasUse && <strong>{describeUse(slot, t)}</strong>}
        {withBinding && specification && <span>{specification}</span>}
        {withBinding && brandName && <span>{brandName}</span>}
        <small>{code}</small>
      </div>
    </div>
  );
}

/** A sheet of labels to cut out, for some of a cabinet's slots or all. The counter scans their codes. */
export function LabelsDialog({ cabinetId, slotIds }: { cabinetId: number; slotIds?: readonly number[] }) {
  const t = useT();
  const labels = useRead(slotViews.labels, { id: cabinetId });
  const [size, setSize] = useState<(typeof sizes)[number]>('large');
  const [withBinding, setWithBinding] = useState(true);

  const controls = (
    <Flex gap={16} wrap>
      <Radio.Group
        value={size}
        options={sizes.map((value) => ({ value, label: t(`slot.labels.${value}`) }))}
        onChange={({ target }) => setSize(target.value as typeof size)}
      />
      <Checkbox checked={withBinding} onChange={({ target }) => setWithBinding(target.checked)}>
        {t('slot.labels.withBinding')}
      </Checkbox>
    </Flex>
  );
  return (
    <PrintDialog title={t('slot.labels.title')} controls={controls}>
      <Loaded query={labels}>
        {(all) => (
          <div className="slot-labels" data-size={size}>
            {all
              .filter(({ id }) => slotIds?.includes(id) ?? true)
              .map((slot) => (
                <Label key={slot.id} slot={slot} withBinding={withBinding} />
              ))}
          </div>
        )}
      </Loaded>
    </PrintDialog>
  );
}
