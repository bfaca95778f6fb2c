import { stockLookups } from '@shared/stock/lookups';
import { losses } from '@shared/crib/losses';
import { returnReasons } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export function FoundDialog({ code }: { code: string }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={losses.found}
      title={t('action.found')}
      lead={
        <>
          <strong>{code}</strong>
          <div className="muted">{t('loss.foundLead')}</div>
        </>
      }
      initial={{ code, reason: 'changeLine' }}
      fields={(field) => [
        field.picker('storeroomId', stockLookups.storerooms),
        field.choice('reason', returnReasons, { wide: true, hint: t('loss.reasonHint') }),
        field.note('note'),
      ]}
      success={({ place }) => t('loss.foundIn', { code, place })}
    />
  );
}
