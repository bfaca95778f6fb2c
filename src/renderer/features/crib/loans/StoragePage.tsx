import { storage } from '@shared/crib/storage';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { pileCell } from '@renderer/features/stock/ledger/piles';
import { useCabinetColumns } from '@renderer/features/stock/ledger/use-has-cabinets';
import { ToolLink } from '../ledger/drawer-links';
import { useParkedActions } from './parked-actions';

const slotColumns = ['cabinetName'];

export default function StoragePage() {
  const t = useT();
  const { ofRow, ofTicked } = useParkedActions();
  return (
    <ListPage
      source={storage.list}
      exportRoute={storage.export}
      omit={useCabinetColumns(slotColumns)}
      bulkActions={ofTicked}
      rowActions={ofRow}
      cells={{
        productName: pileCell(['condition', 'code']),
        placeName: ({ place, placeId, placeName, productId }) => (
          <PageLink to="ledger" filters={place === 'slot' ? { slotId: placeId } : { productId }}>
            {placeName}
          </PageLink>
        ),
        since: ({ claimed, since }) => (claimed ? <ColourTag colour="orange">{t('tool.claimed')}</ColourTag> : since),
        code: ({ code }) => <ToolLink code={code} />,
      }}
      emptyHint={t('storage.empty')}
    />
  );
}
