import { toolLife } from '@shared/tooling/life';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { lifeCells } from './cells';

export default function LifePage() {
  const t = useT();
  return (
    <ListPage
      source={toolLife.list}
      exportRoute={toolLife.export}
      cells={lifeCells(t)}
      note={<span className="muted">{t('toolLife.note')}</span>}
      emptyHint={t('toolLife.empty')}
    />
  );
}
