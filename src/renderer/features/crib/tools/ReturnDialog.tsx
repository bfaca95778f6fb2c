import { returnReasons } from '@shared/crib/tool-flow';
import { tools, type Holding } from '@shared/crib/tools';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export function ReturnDialog({ holding }: { holding: Holding }) {
  const t = useT();
  const { holderId, holderName, productId, productName, specification, code, quantity } = holding;
  return (
    <DialogForm
      compact
      route={tools.return}
      title={t('action.return')}
      okText={t('action.return')}
      lead={
        <>
          <strong>{`${productName} ${specification} ${code ?? ''}`}</strong>
          <div className="muted">{t('tool.heldLine', { holderName, quantity })}</div>
        </>
      }
      initial={{ userId: holderId, ...(code ? { code } : { productId, quantity }) }}
      fields={(field) => [
        !code && field.number('quantity', { required: true }),
        field.choice('reason', returnReasons, { wide: true }),
      ]}
      success={({ tools: returned, place }) => t('tool.returned', { count: returned.length, place })}
    />
  );
}
