import { pileOf, type PileRow } from '@shared/stock/piles';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { command, type Action } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { RecallDialog } from './RecallDialog';
import { TakeAgainDialog } from './TakeAgainDialog';
import { ToolLink } from '../ledger/ToolLink';

const isPersonal = (pile: PileRow) => pile.status === 'personalStorage';

export default function StoragePage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();

  const recall = (piles: PileRow[]): Action => ({
    label: t('action.recall'),
    permission: storage.recall.permission,
    run: () => show(<RecallDialog piles={piles} />),
  });
  const release = (piles: PileRow[]) =>
    command(
      t('action.release'),
      storage.release,
      { piles: piles.map((pile) => pileOf(pile)) },
      {
        confirm: t('storage.releaseQuestion', { count: piles.reduce((total, pile) => total + pile.quantity, 0) }),
        disabled: !piles.every(isPersonal),
      },
    );

  return (
    <ListPage
      source={storage.list}
      exportRoute={storage.export}
      bulkActions={(piles) => [recall(piles), release(piles)]}
      rowActions={(pile) =>
        pile.claimed
          ? []
          : [
              (!isPersonal(pile) || pile.holderId === user.userId || can('cutter:tool:onBehalf')) && {
                label: t('action.takeAgain'),
                permission: tools.takeAgain.permission,
                run: () => show(<TakeAgainDialog pile={pile} />),
              },
              recall([pile]),
              isPersonal(pile) && release([pile]),
            ]
      }
      cells={{
        productName: ({ productId, status, holderId, productName }) => (
          <PageLink to="records" filters={{ productId, status, holderId }}>
            {productName}
          </PageLink>
        ),
        placeName: ({ placeId, placeName }) => (
          <PageLink to="ledger" filters={{ slotId: placeId }}>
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
