import { movements, type MovementRow } from '@shared/crib/movements';
import { toolActions } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PostingNotice } from '@renderer/features/stock/ledger/posting';

export function VoidDialog({ movement }: { movement: MovementRow }) {
  const t = useT();
  const { id, action, productName, specification, quantity, fromName, toName, occurredAt, postedAt } = movement;
  return (
    <DialogForm
      compact
      route={movements.void}
      title={t('movement.voidTitle', { id })}
      okText={t('action.void')}
      lead={
        <>
          <strong>{`${t(toolActions.label(action))} · ${productName} ${specification} × ${quantity}`}</strong>
          <div className="muted">{`${occurredAt} · ${fromName} → ${toName}`}</div>
          {postedAt && <div className="muted">{t('movement.postedOn', { date: postedAt.slice(0, 10) })}</div>}
          <div>{t('movement.voidExplanation')}</div>
          <PostingNotice time={postedAt ?? occurredAt} />
        </>
      }
      initial={{ id }}
      fields={(field) => [field.note('note', { label: t('movement.voidReason') })]}
      success={() => t('movement.voidDone', { id })}
    />
  );
}
