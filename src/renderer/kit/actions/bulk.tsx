import type { Route } from '@shared/core/api/route';
import { usePage } from '../page-context';
import type { Action } from './action';
import { BulkDialog, type Bulk } from './BulkDialog';

/** A toolbar action on those of the ticked rows that it suits. Its label counts them, and without any it is disabled. */
export function forSuited<Row>(
  ticked: readonly Row[],
  suits: (row: Row) => boolean,
  actionOn: (rows: Row[]) => Action,
): Action {
  const rows = ticked.filter(suits);
  const action = actionOn(rows);
  if (rows.length === 0) return { ...action, disabled: true };
  return { ...action, label: `${action.label} (${rows.length})` };
}

/**
 * Makes a toolbar action that calls one row's route for each ticked row that it suits. So every rule holds as it does
 * for one row, and a row that is refused holds up no other.
 */
export function useBulk() {
  const { show } = usePage();
  return <Row, R extends Route>(ticked: readonly Row[], bulk: Bulk<Row, R>) =>
    forSuited(ticked, bulk.suits ?? (() => true), (rows) => ({
      label: bulk.label,
      permission: bulk.route.permission,
      primary: bulk.primary,
      danger: bulk.danger,
      run: () => show(<BulkDialog bulk={bulk} rows={rows} leftOut={ticked.length - rows.length} />),
    }));
}
