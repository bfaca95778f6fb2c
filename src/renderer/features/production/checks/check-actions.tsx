import { checkResults, checks, type CheckRow, type HeldPieces } from '@shared/production/checks';
import { firstPieces, type SetUp } from '@shared/production/first-pieces';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { InspectPiecesDialog, ReworkedPiecesDialog, VoidCheckDialog } from './check-dialogs';
import { CheckSheet } from './CheckSheet';
import { FirstPieceDialog } from './FirstPieceDialog';

function Result({ check: { result, voided, voidReason, concession, values } }: { check: CheckRow }) {
  const t = useT();
  if (voided)
    return (
      <span title={voidReason}>
        <ColourTag colour="default">{t('lot.voided')}</ColourTag>
      </span>
    );
  if (!result) return <span className="muted">-</span>;
  return (
    <span title={concession || values}>
      <StatusTag choices={checkResults} value={result} />
    </span>
  );
}

export const checkCells = {
  result: (check: CheckRow) => <Result check={check} />,
  lotCode: ({ lotCode }: CheckRow) =>
    lotCode && (
      <PageLink to="trace" filters={{ lot: lotCode }}>
        {lotCode}
      </PageLink>
    ),
};

/** What can be done with a check, or with what awaits one, wherever it is shown. */
export function useCheckActions() {
  const t = useT();
  const { show } = usePage();
  return {
    checkFirstPiece: (setUp: SetUp): Action => ({
      label: t('firstPiece.checkIt'),
      permission: firstPieces.check.permission,
      run: () => show(<FirstPieceDialog setUp={setUp} />),
    }),
    onHeld: (pieces: HeldPieces): MaybeAction[] => [
      pieces.awaiting > 0 && {
        label: t('action.inspect'),
        permission: checks.inspect.permission,
        run: () => show(<InspectPiecesDialog pieces={pieces} />),
      },
      pieces.rework > 0 && {
        label: t('action.reworked'),
        permission: checks.reworked.permission,
        run: () => show(<ReworkedPiecesDialog pieces={pieces} />),
      },
    ],
    print: ({ id, kind }: CheckRow): MaybeAction =>
      kind !== 'reworked' && { label: t('check.report'), run: () => show(<CheckSheet id={id} kind={kind} />) },
    voidCheck: (check: CheckRow): MaybeAction =>
      !check.voided && {
        label: t('action.void'),
        permission: checks.void.permission,
        danger: true,
        run: () => show(<VoidCheckDialog check={check} />),
      },
  };
}
