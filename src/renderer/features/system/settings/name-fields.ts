import type { Route } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { currentBackend } from '@renderer/state/backend';

/** A name in each language, if the route takes those. Otherwise the `listed` name, which may be a translation. */
export const nameFields = <Listed extends string>(
  route: Route,
  listed: Listed,
  field: FieldBuilder<NoInfer<Listed> | 'nameZh' | 'nameTw' | 'nameEn'>,
  t: Translate,
) => [
  field.text(currentBackend().takes(route, 'nameZh') ? 'nameZh' : listed, { required: true }),
  field.text('nameTw', { placeholder: t('dictionary.translationHint') }),
  field.text('nameEn', { placeholder: t('dictionary.translationHint') }),
];
