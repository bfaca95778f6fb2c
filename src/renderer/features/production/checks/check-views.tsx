import { checks } from '@shared/production/checks';
import { firstPieces } from '@shared/production/first-pieces';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { Signature } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { checkCells, useCheckActions } from './check-actions';
import { UnaskedDialog } from './FirstPieceDialog';

function FirstPieceQueue() {
  const t = useT();
  const { show } = usePage();
  const { checkFirstPiece } = useCheckActions();
  const { permission } = firstPieces.check;
  return (
    <ListPage
      source={firstPieces.asked}
      exportRoute={firstPieces.export}
      cells={{ askedBy: ({ askedBy }) => <Signature name={askedBy} /> }}
      actions={[{ label: t('firstPiece.unasked'), permission, primary: true, run: () => show(<UnaskedDialog />) }]}
      rowActions={(request) => [
        checkFirstPiece(request),
        command(
          t('action.withdraw'),
          firstPieces.withdraw,
          { id: request.id },
          { confirm: t('firstPiece.askWithdraw', { code: request.orderCode, machine: request.machineName }) },
        ),
      ]}
      emptyHint={t('firstPiece.empty')}
    />
  );
}

function BetweenQueue() {
  const t = useT();
  const bulk = useBulk();
  const { onHeld } = useCheckActions();
  return (
    <ListPage
      source={checks.between}
      exportRoute={checks.exportBetween}
      rowActions={onHeld}
      bulkActions={(ticked) => [
        bulk(ticked, {
          label: t('quality.passWhole'),
          route: checks.inspect,
          suits: ({ awaiting }) => awaiting > 0,
          lead: t('check.passWholeLead'),
          name: ({ orderCode, partName, operation }) => `${orderCode} · ${partName} · ${operation}`,
          about: ({ awaiting }) => `× ${awaiting}`,
          input: ({ id, awaiting }) => ({ reportId: id, shown: awaiting, accepted: awaiting }),
          fields: (field) => [field.text('note')],
        }),
      ]}
      emptyHint={t('check.noneBetween')}
    />
  );
}

function CheckHistory() {
  const t = useT();
  const { print, voidCheck } = useCheckActions();
  return (
    <ListPage
      source={checks.list}
      exportRoute={checks.export}
      cells={checkCells}
      rowActions={(check) => [print(check), voidCheck(check)]}
      emptyHint={t('check.empty')}
    />
  );
}

/** The views that checks add to the quality page. A factory has only those that it uses. */
export function useCheckViews() {
  const t = useT();
  const { data } = useRead(checks.queues, {}, { quiet: true });
  const { firstPieces: asked = null, between = null, recorded = false } = data ?? {};
  const queues = [
    asked !== null && {
      name: 'firstPieces',
      label: `${t('firstPiece.title')} (${asked})`,
      content: <FirstPieceQueue />,
    },
    between !== null && { name: 'between', label: `${t('check.between')} (${between})`, content: <BetweenQueue /> },
  ].filter((view) => view !== false);
  const history = { name: 'checks', label: t('check.title'), content: <CheckHistory /> };
  return queues.length > 0 || recorded ? [...queues, history] : [];
}
