import type { Translate } from '@shared/core/i18n/messages';
import type { FieldBuilder } from '@renderer/kit/form/fields';

/** A name in each of the three languages. The name that the list shows is not among them, as it may be a translation. */
export const nameFields = (field: FieldBuilder<'nameZh' | 'nameTw' | 'nameEn'>, t: Translate) => [
  field.text('nameZh', { required: true }),
  field.text('nameTw', { placeholder: t('dictionary.translationHint') }),
  field.text('nameEn', { placeholder: t('dictionary.translationHint') }),
];
