import { QRCode } from 'antd';
import type { ToolLabel } from '@shared/crib/stores';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import './stores.css';

/** The codes of marked tools, as labels to print. Each QR code holds the tool's code and nothing else. */
export function LabelsDialog({ labels }: { labels: readonly ToolLabel[] }) {
  const t = useT();
  return (
    <PrintDialog title={t('stores.labelsTitle')} controls={t('stores.labelsHint', { count: labels.length })}>
      <div className="piece-labels">
        {labels.map(({ code, productName, specification }) => (
          <div key={code} className="piece-label">
            <QRCode type="svg" value={code} size={64} bordered={false} color="#000" aria-label={code} />
            <div>
              <strong>{code}</strong>
              <div>{productName}</div>
              <div>{specification}</div>
            </div>
          </div>
        ))}
      </div>
    </PrintDialog>
  );
}
