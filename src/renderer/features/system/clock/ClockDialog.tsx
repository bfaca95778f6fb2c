import { serverClock } from '@shared/system/clock';
import type { ClockTrouble } from '@shared/core/time';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { useT } from '@renderer/state/i18n';

/** For an administrator who finds that the server's clock is right after all. */
export default function ClockDialog({ trouble, booksAt }: { trouble: ClockTrouble; booksAt: string }) {
  const t = useT();
  const hint = t('clock.typeIt');
  return trouble === 'ahead' ? (
    <DialogForm
      compact
      route={serverClock.confirm}
      title={t('clock.confirm.title')}
      lead={t('clock.confirm.lead', { booksAt })}
      fields={(field) => [field.custom('today', <DateInput typedOnly />, { hint })]}
      success={() => t('clock.confirm.done')}
    />
  ) : (
    <DialogForm
      compact
      route={serverClock.bringBack}
      title={t('clock.bringBack.title')}
      okText={t('clock.bringBack.ok')}
      lead={t('clock.bringBack.lead', { booksAt })}
      fields={(field) => [field.custom('present', <DateInput typedOnly withTime />, { hint })]}
      success={({ movements }) => t('clock.bringBack.done', { movements })}
    />
  );
}
