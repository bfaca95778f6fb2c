import type { Source } from '@shared/stock/loading';
import { toolConditions } from '@shared/stock/tool-flow';
import type { Translate } from '@shared/core/i18n/messages';

export const explained = (value: number, name: string, detail: string) => ({
  value,
  label: (
    <>
      {name} <small className="muted">{detail}</small>
    </>
  ),
});

/** A storeroom as a choice, with what it has for the slot. */
export function sourceOption({ id, name, conditions, setAside }: Source, t: Translate) {
  const parts = conditions.map(({ condition, quantity }) => `${t(toolConditions.label(condition))} ${quantity}`);
  if (setAside > 0) parts.push(t('plan.ofWhichSetAside', { setAside }));
  return explained(id, name, parts.join(t('common.separator')));
}
