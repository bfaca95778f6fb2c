import { App } from 'antd';
import { find } from '@shared/system/find';
import { useOpenScan } from '../kit/found';
import { beep } from '../kit/inputs/beep';
import { scanReaderIn } from '../kit/inputs/scan-fields';
import { useUnclaimedScans } from '../kit/inputs/use-stray-scans';
import { useBackend } from '../state/backend';
import { useT } from '../state/i18n';
import { tabAt } from './tabs/store';

const topDialog = () =>
  [...document.querySelectorAll('[role=dialog]')].findLast(
    (dialog) => dialog.getClientRects().length > 0 && !dialog.closest('.page[hidden]'),
  );

/** A drawer that only shows something is no reason to stay. */
const isFillingIn = (dialog: Element | undefined, field: Element | undefined) =>
  !!dialog?.matches('.ant-modal') ||
  !!tabAt(location.pathname)?.unsaved.size ||
  (!!field && !field.closest('[role=search]'));

/** Opens the record of a code that is scanned where no scan field wants it. */
export function useScansAnywhere() {
  const t = useT();
  const { message } = App.useApp();
  const openScan = useOpenScan();

  useUnclaimedScans(({ text, field, fillsText, erase, keep }) => {
    const dialog = topDialog();
    const fillingIn = isFillingIn(dialog, field);
    // A batch, a badge number or a material code may well be scanned into its field.
    if (fillingIn && fillsText) return keep();
    erase();
    const read = scanReaderIn(dialog ?? document.querySelector('.page:not([hidden])'));
    if (read) return read(text);
    if (fillingIn) {
      beep('refusal');
      return void message.warning({ key: 'scan', content: t('find.scan.inForm') });
    }
    // In a list's filter, a code that is no record's, such as a supplier's batch, is what the list is searched for.
    return openScan(text, (kinds) => {
      if (kinds.length > 0 || !field?.matches('.ant-input')) return false;
      keep();
      field.form?.requestSubmit();
      return true;
    });
  }, useBackend().has(find.scan));
}
