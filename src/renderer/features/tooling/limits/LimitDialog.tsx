import { useEffect, useState } from 'react';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import type { Sent } from '@shared/core/api/route';
import { lookups } from '@shared/system/lookups';
import {
  limitEffects,
  limitForm,
  limitKinds,
  limitMeasures,
  limitPeriods,
  limits,
  trialDays,
  usualMargin,
} from '@shared/tooling/limits';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';

export type Draft = Partial<Sent<typeof limits.edit>>;

const blank: Draft = { kind: 'period', effect: 'warn', measure: 'piecesEach', period: 'shift', margin: usualMargin };

const withoutNulls = (draft: Draft): Draft =>
  Object.fromEntries(Object.entries(draft).filter(([, value]) => value != null));

const typingPause = 400;

/** The rule in words, and what it would have caught. */
function SaidBack({ draft }: { draft: Draft }) {
  const t = useT();
  // Neither the sentence nor the count depends on the effect, or on what a saved row adds.
  const own = Object.keys(limitForm.shape).filter((field) => field !== 'effect');
  const typed = JSON.stringify(withoutNulls(draft), own);
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), typingPause);
    return () => clearTimeout(timer);
  }, [typed]);

  const input = JSON.parse(settled) as Sent<typeof limits.say>;
  const enabled = limitForm.safeParse(input).success;
  const said = useRead(limits.say, input, { enabled, quiet: true, keepPrevious: true });
  const trial = useRead(limits.trial, input, { enabled, quiet: true }).data;
  if (!enabled || said.error || !said.data) return said.error?.message ?? t('limit.incomplete');
  const effect = t(`limit.means.${draft.effect ?? 'warn'}`);
  return (
    <>
      <strong>{t('limit.both', { first: said.data.sentence, second: effect })}</strong>
      <div>{trial ? t('limit.trial', { ...trial, days: trialDays }) : t('limit.trying')}</div>
    </>
  );
}

/** A rule that has an id is edited, and any other added. */
export function LimitDialog({ rule = {} }: { rule?: Draft }) {
  const t = useT();
  const initial = { ...blank, ...withoutNulls(rule) };
  const [draft, setDraft] = useState<Draft>(initial);
  return (
    <DialogForm
      shortLabels
      route={(rule.id ? limits.edit : limits.add) as typeof limits.edit}
      title={t(rule.id ? 'kit.editTitle' : 'kit.addTitle', { subject: t('limit.title') })}
      initial={initial}
      onEdit={setDraft}
      lead={<SaidBack draft={draft} />}
      success={() => t(rule.id ? 'kit.edited' : 'kit.added')}
      fields={(field, { kind, measure, categoryId, productId, orgId, userId }) => {
        const [allProducts, everyone] = [t('limit.allProducts'), t('limit.everyone')];
        const period = kind === 'period';
        return [
          field.choice('kind', limitKinds, { wide: true }),
          period && field.choice('measure', limitMeasures, { wide: true, required: true }),
          period &&
            field[measure === 'money' ? 'money' : 'number'](measure === 'money' ? 'money' : 'pieces', {
              required: true,
            }),
          period && field.choice('period', limitPeriods, { required: true }),
          kind === 'allowance' && field.number('margin', { suffix: '%', wide: true, hint: t('limit.marginHint') }),
          kind === 'oldForNew' && field.money('fromPrice', { wide: true, hint: t('limit.fromPriceHint') }),
          field.picker('categoryId', categories.options, {
            disabled: !!productId,
            placeholder: productId ? '' : allProducts,
          }),
          field.picker('productId', products.options, {
            disabled: !!categoryId,
            placeholder: categoryId ? '' : allProducts,
          }),
          field.picker('orgId', lookups.orgs, { disabled: !!userId, placeholder: userId ? '' : everyone }),
          field.picker('userId', lookups.users, { disabled: !!orgId, placeholder: orgId ? '' : everyone }),
          period && !!orgId && field.flag('together', { wide: true, hint: t('limit.togetherHint') }),
          field.choice('effect', limitEffects, { wide: true }),
        ];
      }}
    />
  );
}
