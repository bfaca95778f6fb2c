import { cabinetEvents } from '@shared/cabinet-link/cabinet-events';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { EventDrawer } from './EventDrawer';

export default function CabinetLogPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <ListPage
      source={cabinetEvents.list}
      exportRoute={cabinetEvents.export}
      emptyHint={t('cabinetEvent.empty')}
      rowActions={(event) => [{ label: t('action.query'), run: () => show(<EventDrawer event={event} />) }]}
    />
  );
}
