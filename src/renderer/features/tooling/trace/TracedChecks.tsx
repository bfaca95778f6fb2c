import { checks as routes, type CheckRow } from '@shared/production/checks';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { checkCells, useCheckActions } from '@renderer/features/production/checks/check-actions';

const shown = ['checkedAt', 'kind', 'operation', 'machineName', 'result', 'values', 'actorName'];

/** The first pieces and inspections behind a lot. */
export function TracedChecks({ checks }: { checks: CheckRow[] }) {
  const t = useT();
  const { print } = useCheckActions();
  const columns = shown
    .flatMap((key) => routes.list.table.columns.filter((column) => column.key === key))
    .map((column) => Object.assign({ title: t.field('check', column.key) }, column));
  return (
    <Panel title={t('check.traced')}>
      <DataTable<CheckRow> columns={columns} rows={checks} cells={checkCells} rowActions={(check) => [print(check)]} />
    </Panel>
  );
}
