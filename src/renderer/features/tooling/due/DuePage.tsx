import { dueStates, toolsDue, type DueRow } from '@shared/tooling/due';
import { formatNumber } from '@renderer/kit/format';
import { ListPage } from '@renderer/kit/list/ListPage';
import { RecordList } from '@renderer/kit/record/RecordList';
import { ColourTag } from '@renderer/kit/StatusTag';
import { translate, useT } from '@renderer/state/i18n';

const cells = {
  state: ({ state, piecesLeft }: DueRow) => (
    <ColourTag colour={dueStates.colour(state)}>
      {state === 'overdue'
        ? translate('due.overdueBy', { pieces: -(piecesLeft ?? 0) })
        : translate(dueStates.label(state))}
    </ColourTag>
  ),
  piecesLeft: ({ piecesLeft }: DueRow) => piecesLeft !== null && formatNumber(Math.max(piecesLeft, 0)),
};

export function MachineToolsDue({ id }: { id: number }) {
  const t = useT();
  return (
    <RecordList
      wide
      title={t('due.next')}
      source={toolsDue.list}
      filters={{ machineId: id }}
      all={{ to: 'toolsDue' }}
      columns={[
        'station',
        'productName',
        'specification',
        'state',
        'sets',
        'made',
        'expected',
        'piecesLeft',
        'timeLeft',
      ]}
      cells={cells}
    />
  );
}

export default function DuePage() {
  const t = useT();
  return (
    <ListPage
      source={toolsDue.list}
      exportRoute={toolsDue.export}
      cells={cells}
      note={t('due.note')}
      emptyHint={t('due.empty')}
    />
  );
}
