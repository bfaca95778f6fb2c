import type { Translate } from '@shared/core/i18n/messages';
import { partFileKinds, type FiledPart, type PartFile } from '@shared/production/part-files';

export const partText = ({ name, drawingNumber, revision }: FiledPart) => `${name} ${drawingNumber} ${revision}`.trim();

/** Its kind, and its operation if it has one. */
export const purposeOf = ({ kind, operationName }: PartFile, t: Translate) =>
  [t(partFileKinds.label(kind)), operationName].filter(Boolean).join(' · ');

export const withdrawalOf = ({ withdrawnAt, withdrawnBy }: PartFile, t: Translate) =>
  withdrawnAt && t('partFile.withdrawnBy', { name: withdrawnBy, time: withdrawnAt.slice(0, 16) });
