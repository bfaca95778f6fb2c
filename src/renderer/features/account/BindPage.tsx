import { useT } from '@renderer/state/i18n';
import { EntryFrame } from './EntryFrame';
import { EntryNotice } from './EntryNotice';

export default function BindPage() {
  const t = useT();
  return (
    <EntryFrame>
      <EntryNotice status="info" title={t('account.bindUnavailable')} hint={t('account.bindUnavailableHint')} />
    </EntryFrame>
  );
}
