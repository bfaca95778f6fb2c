import { QRCode } from 'antd';
import type { ToolRecord } from '@shared/crib/records';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import './tool-labels.css';

export function ToolLabels({
  tools,
}: {
  tools: readonly Pick<ToolRecord, 'code' | 'productName' | 'specification'>[];
}) {
  const t = useT();
  return (
    <PrintDialog title={t('record.labels')}>
      <ul className="tool-labels">
        {tools.map(({ code, productName, specification }) => (
          <li key={code}>
            <QRCode type="svg" value={code} size={68} bordered={false} color="#000" aria-label={code} />
            <div>
              <strong>{code}</strong>
              <div>{productName}</div>
              <div>{specification}</div>
            </div>
          </li>
        ))}
      </ul>
    </PrintDialog>
  );
}
