import { QRCode } from 'antd';
import type { ToolLabel } from '@shared/stock/stores';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import './tool-labels.css';

/** Labels to print. Each QR code holds the tool's code and nothing else. */
export function ToolLabels({ tools }: { tools: readonly ToolLabel[] }) {
  const t = useT();
  return (
    <PrintDialog title={t('record.labels')} controls={t('record.labelsHint', { count: tools.length })}>
      <ul className="tool-labels">
        {tools.map(({ code, productName, specification, brandName }) => (
          <li key={code}>
            <QRCode type="svg" value={code} size={68} bordered={false} color="#000" aria-label={code} />
            <div>
              <strong>{code}</strong>
              <div>{productName}</div>
              <div>{specification}</div>
              <div>{brandName}</div>
            </div>
          </li>
        ))}
      </ul>
    </PrintDialog>
  );
}
