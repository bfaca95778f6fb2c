import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { command, type Action, type MaybeAction } from '@renderer/kit/actions/action';
import { forSuited } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/piles';
import { TakeAgainDialog } from './take-dialogs';
import { ReturnChoiceInput } from '../counter/ReturnChoiceInput';

function RecallDialog({ piles }: { piles: PileRow[] }) {
  const t = useT();
  const [only] = piles.length === 1 ? piles : [];
  const storeroomId = piles.find(({ place }) => place === 'storeroom')?.placeId ?? undefined;
  const count = piles.reduce((total, pile) => total + pile.quantity, 0);
  return (
    <DialogForm
      compact
      route={storage.recall}
      title={t('action.recall')}
      okText={t('action.recall')}
      lead={
        <>
          {only && <PileLead pile={only} />}
          <div>{t('storage.recallExplanation', { count })}</div>
        </>
      }
      initial={{ piles: piles.map((pile) => pileOf(pile)), reason: 'changeLine', wear: 'good', storeroomId }}
      fields={(field) => [
        field.picker('storeroomId', stockLookups.storerooms),
        field.custom('reason', <ReturnChoiceInput />, { wide: true }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('storage.recalled', { count: tools.length, place })}
    />
  );
}

const isPersonal = (pile: PileRow) => pile.status === 'personalStorage';

export function useParkedActions() {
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
      },
    );

  return {
    ofTicked: (piles: PileRow[]) => [
      forSuited(piles, ({ claimed }) => !claimed, recall),
      forSuited(piles, (pile) => !pile.claimed && isPersonal(pile), release),
    ],
    ofRow: (pile: PileRow): MaybeAction[] =>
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
          ],
  };
}
