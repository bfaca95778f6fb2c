import type { ImportResult } from '@shared/core/api/imports';
import { feedback } from '../../state/feedback';
import { translate } from '../../state/i18n';

/** Notes stay until they are closed, since they may ask for something to be done. */
export function announceImport(result: ImportResult | undefined) {
  const { message, notification } = feedback();
  if (!result) return void message.success(translate('kit.import.done'));
  const { notes, ...counts } = result;
  const title = translate('kit.import.result', counts);
  if (notes.length === 0) return void message.success(title, 6);
  const description = <span className="import-text">{notes.join('\n')}</span>;
  notification.success({ title, description, duration: 0, placement: 'bottomRight' });
}
