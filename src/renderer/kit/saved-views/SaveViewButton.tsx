import { StarOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useContext } from 'react';
import { savedViews } from '@shared/system/saved-views';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { AddressContext } from '../address';
import { DialogForm } from '../form/DialogForm';
import { usePage, usePageLocation } from '../page-context';

function SaveDialog({ page, search }: { page: string; search: string }) {
  const t = useT();
  return (
    <DialogForm
      compact
      shortLabels
      route={savedViews.add}
      title={t('savedView.save')}
      lead={t('savedView.lead')}
      initial={{ page, search }}
      fields={(field) => [field.text('name', { placeholder: t('savedView.example') })]}
      success={(_, { name }) => t('savedView.saved', { name })}
    />
  );
}

/** Saves what the page's address holds under a name. It goes among a page's other tools, and takes no row of its own. */
export function SaveViewButton() {
  const t = useT();
  const { show } = usePage();
  const { pathname } = usePageLocation();
  const address = useContext(AddressContext);
  if (!useCan()(savedViews.add) || !address) return null;
  return (
    <Button
      icon={<StarOutlined aria-hidden />}
      aria-label={t('savedView.save')}
      title={t('savedView.save')}
      onClick={() => show(<SaveDialog page={pathname} search={address.params.toString()} />)}
    />
  );
}
