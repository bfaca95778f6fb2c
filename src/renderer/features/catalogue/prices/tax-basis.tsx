import { taxBasis, taxSides } from '@shared/catalogue/tax';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

/** Undefined while it loads. Its `side` is null until the factory has said whether its amounts include tax. */
export const useTaxBasis = () => useRead(taxBasis.get, {}, { quiet: true }).data;

export function useTaxAction(): MaybeAction {
  const t = useT();
  const { show } = usePage();
  const basis = useTaxBasis();
  if (!basis) return undefined;
  const { side, usualRate, fixedBecause } = basis;
  const dialog = (
    <DialogForm
      route={taxBasis.say}
      title={t('tax.title')}
      compact
      lead={t('tax.question')}
      initial={side ? { side, usualRate } : {}}
      fields={(field) => [
        field.choice('side', taxSides, { disabled: !!fixedBecause, hint: fixedBecause || t('tax.correctable') }),
        field.number('usualRate', { hint: t('tax.usualRateHint') }),
      ]}
    />
  );
  return { label: t('tax.button'), permission: taxBasis.say.permission, run: () => show(dialog) };
}
