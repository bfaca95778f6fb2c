// Disabling someone who still has things in hand. Higher modules know what those are.
import type { ComponentType } from 'react';
import type { Route } from '@shared/core/api/route';
import { users, type InHandChoice } from '@shared/system/users';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useExtensions, type Extensions } from '@renderer/kit/module';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

export interface InHandProps {
  userId: number;
  value?: InHandChoice[] | null;
  onChange?: (choices: InHandChoice[]) => void;
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** What a user has in hand. `route` lists it, and `Choices` is the form control for the field `inHand`. */
    inHand: { route: Route; holdsAny: (userId: number) => Promise<boolean>; Choices: ComponentType<InHandProps> };
  }
}

/** Undefined on a backend that knows of no such things. */
export function useInHand() {
  const can = useCan();
  return useExtensions('inHand')?.find(({ route }) => can(route));
}

interface Props {
  userId: number;
  name: string;
  inHand: Extensions['inHand'];
  /** They are disabled already. */
  disabled?: boolean;
}

export function LeaverDialog({ userId, name, inHand: { Choices }, disabled }: Props) {
  const t = useT();
  return (
    <DialogForm
      width={860}
      route={users.changeStatus}
      title={t(disabled ? 'user.inHandTitle' : 'user.disableTitle', { name })}
      lead={!disabled && t('user.disableLead', { name })}
      okText={disabled ? undefined : t('user.disable')}
      initial={{ userId, status: '1' }}
      fields={(field) => [field.custom('inHand', <Choices userId={userId} />, { label: '', wide: true })]}
      success={() => t(disabled ? 'common.done' : 'kit.statusChanged')}
    />
  );
}
