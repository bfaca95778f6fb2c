import type { ToolLabel } from '@shared/stock/stores';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { useT } from '@renderer/state/i18n';

export function ToolLabels({ tools }: { tools: readonly ToolLabel[] }) {
  const t = useT();
  const labels = tools.map(({ code, productName, specification, brandName }) => ({
    code,
    heading: code,
    details: [productName, specification, brandName],
  }));
  return (
    <LabelsDialog
      title={t('record.labels')}
      labels={labels}
      controls={<div>{t('record.labelsHint', { count: tools.length })}</div>}
    />
  );
}
