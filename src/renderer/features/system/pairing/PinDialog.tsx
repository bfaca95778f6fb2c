import { pins } from '@shared/system/pairing';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

/** Sets someone's PIN, or without `userId` one's own. */
export function PinDialog({ userId, name }: { userId?: number; name: string }) {
  const t = useT();
  return (
    <DialogForm<typeof pins.reset | typeof pins.own>
      compact
      route={userId ? pins.reset : pins.own}
      title={t('device.pinOf', { name })}
      lead={t('device.pinLead')}
      initial={userId ? { userId } : {}}
      fields={(field) => [field.password('pin')]}
    />
  );
}
