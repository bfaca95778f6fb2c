import { returnReasons } from '@shared/stock/tool-flow';
import { tools, type Holding } from '@shared/crib/tools';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/PileLead';

export function ReturnDialog({ holding }: { holding: Holding }) {
  const t = useT();
  const { holderId, productId, condition, code, quantity } = holding;
  return (
    <DialogForm
      compact
      route={tools.return}
      title={t('action.return')}
      okText={t('action.return')}
      lead={<PileLead pile={holding} />}
      initial={{ userId: holderId, ...(code ? { code } : { productId, condition, quantity }) }}
      fields={(field) => [
        !code && field.number('quantity', { required: true }),
        field.choice('reason', returnReasons, { wide: true }),
      ]}
      success={({ tools: returned, place }) => t('tool.returned', { count: returned.length, place })}
    />
  );
}
