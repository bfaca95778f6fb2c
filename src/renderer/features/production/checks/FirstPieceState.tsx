import { firstPieces, firstPieceStates, type StatedSetUp } from '@shared/production/first-pieces';
import { useRead } from '@renderer/api/queries';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './checks.css';

type Stated = Pick<StatedSetUp, 'stepId' | 'machineId' | 'state'>;

function AskAgainDialog({ stepId, machineId }: Stated) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={firstPieces.ask}
      title={t('firstPiece.askAgain')}
      lead={t('firstPiece.askAgainLead')}
      initial={{ stepId, machineId, again: true }}
      fields={(field) => [field.text('note', { label: t('firstPiece.whatChanged') })]}
      success={() => t('firstPiece.asked')}
    />
  );
}

/** Asking takes one click, unless it would hold up work that has a pass. */
export function useAskAction() {
  const t = useT();
  const { show } = usePage();
  return (stated: Stated): MaybeAction => {
    const { stepId, machineId, state } = stated;
    if (state === 'asked') return false;
    if (state === 'needed' || state === 'failed')
      return command(t('firstPiece.ask'), firstPieces.ask, { stepId, machineId }, { success: t('firstPiece.asked') });
    const run = () => show(<AskAgainDialog {...stated} />);
    return { label: t('firstPiece.askAgain'), permission: firstPieces.ask.permission, run };
  };
}

export const sinceOf = ({ at, by, note }: StatedSetUp) => [at?.slice(5, 16), by, note].filter(Boolean).join(' · ');

/** Where output is reported: whether the first piece has passed on that machine, and the button that asks for the check. */
export function FirstPieceState({ plan, machineId }: { plan: { orderId: number; stepId: number }; machineId: number }) {
  const t = useT();
  const asking = useAskAction();
  const { orderId, stepId } = plan;
  const { data } = useRead(firstPieces.ofOrder, { id: orderId }, { quiet: true });
  if (!data) return null;
  const known = data.find((one) => one.stepId === stepId && one.machineId === machineId);
  const state = known?.state ?? 'needed';
  return (
    <div className="first-piece-state" role="group" aria-label={t('firstPiece.title')}>
      <span>
        {t('firstPiece.short')} <StatusTag choices={firstPieceStates} value={state} />
        <small className="muted">{known && sinceOf(known)}</small>
      </span>
      <ActionButtons actions={[asking({ stepId, machineId, state })]} />
    </div>
  );
}
