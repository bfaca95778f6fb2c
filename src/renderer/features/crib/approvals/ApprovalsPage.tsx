import { approvals } from '@shared/crib/approvals';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { useEntryActions } from './entry-actions';
import { Cause, Person, Place, Product, Status, Time } from './entry-cells';

export default function ApprovalsPage() {
  const t = useT();
  const { ofRow, ofTicked } = useEntryActions();
  return (
    <ListPage
      source={approvals.list}
      exportRoute={approvals.export}
      rowActions={ofRow}
      bulkActions={ofTicked}
      cells={{
        status: (entry) => <Status entry={entry} />,
        productName: (entry) => <Product entry={entry} />,
        personName: (entry) => <Person entry={entry} />,
        reason: (entry) => <Cause entry={entry} />,
        at: (entry) => <Time entry={entry} />,
        placeName: (entry) => <Place entry={entry} />,
      }}
      emptyHint={t('approval.empty')}
    />
  );
}
