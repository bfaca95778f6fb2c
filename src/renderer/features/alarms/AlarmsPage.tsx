import { useState } from 'react';
import { alarms } from '@shared/alarms/alarms';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePageLocation } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useAlarmActions } from './alarm-actions';
import { AlarmDrawer } from './AlarmDrawer';
import { ObjectLink } from './ObjectLink';

/** `?open=7` shows that alarm, which is where a notification leads. */
export default function AlarmsPage() {
  const t = useT();
  const actionsFor = useAlarmActions();
  const { search, key: visit } = usePageLocation();
  const linked = Number(new URLSearchParams(search).get('open')) || undefined;
  const [opened, setOpened] = useState({ visit, id: linked });
  if (opened.visit !== visit) setOpened({ visit, id: linked });
  const open = (id?: number) => setOpened({ visit, id });

  return (
    <>
      <ListPage
        source={alarms.list}
        exportRoute={alarms.export}
        emptyHint={t('alarm.empty')}
        bulkActions={actionsFor}
        rowActions={(alarm) => [
          { label: t('action.query'), run: () => open(alarm.id) },
          ...actionsFor([alarm]).filter(({ disabled }) => !disabled),
        ]}
        cells={{
          content: (alarm) => (
            <ObjectLink alarm={alarm}>
              <span title={alarm.content}>{alarm.content}</span>
            </ObjectLink>
          ),
        }}
      />
      {opened.id && <AlarmDrawer id={opened.id} onClose={() => open()} />}
    </>
  );
}
