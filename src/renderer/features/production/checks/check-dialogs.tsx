import { useState } from 'react';
import { checkKinds, checks, type CheckRow, type HeldPieces } from '@shared/production/checks';
import { call } from '@renderer/api/call';
import type { ApiError } from '@renderer/api/error';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { CheckLead } from './CheckLead';
import { useInspectionFields } from './inspection-fields';

/** Whoever comes second to the same pieces is offered the new figures, and keeps what they typed. */
function useShownPieces(opened: HeldPieces) {
  const t = useT();
  const [held, setHeld] = useState(opened);
  function remedy(refusal: ApiError, dismiss: () => void) {
    async function run() {
      const { rows } = await call(checks.between, { reportId: opened.id });
      setHeld(rows[0] ?? { ...opened, awaiting: 0, rework: 0 });
      dismiss();
    }
    return (
      refusal.reply.error === 'check.error.changed' && (
        <ActionButtons actions={[{ label: t('lot.showCurrent'), run }]} />
      )
    );
  }
  return { held, remedy };
}

export function InspectPiecesDialog({ pieces }: { pieces: HeldPieces }) {
  const t = useT();
  const { held, remedy } = useShownPieces(pieces);
  const { id: reportId, orderId, stepId, awaiting, good } = held;
  const inspection = useInspectionFields(awaiting, { orderId, stepId });
  return (
    <DialogForm
      {...inspection.layout}
      route={checks.inspect}
      title={t('check.inspectTitle')}
      lead={
        <CheckLead about={held} listed={inspection.listed}>
          {t('quality.figures', { awaiting, reported: good })}
        </CheckLead>
      }
      initial={{ reportId }}
      toInput={(values) => ({ ...values, ...inspection.toInput(values), shown: awaiting })}
      fields={(field, values) => [
        ...inspection.fields(field, values),
        ...field.more([field.dateTime('checkedAt', { hint: t('check.lateHint') })]),
      ]}
      remedy={remedy}
    />
  );
}

export function ReworkedPiecesDialog({ pieces }: { pieces: HeldPieces }) {
  const t = useT();
  const { held, remedy } = useShownPieces(pieces);
  const { id: reportId, rework } = held;
  return (
    <DialogForm
      compact
      route={checks.reworked}
      title={t('action.reworked')}
      lead={<CheckLead about={held}>{t('quality.reworkFigures', { rework })}</CheckLead>}
      initial={{ reportId, quantity: rework }}
      toInput={(values) => ({ ...values, shown: rework })}
      fields={(field) => [field.number('quantity', { min: 1, hint: t('quality.reworkHint') }), field.note('note')]}
      remedy={remedy}
    />
  );
}

const afterVoid = {
  firstPiece: 'firstPiece.afterVoid',
  operation: 'lot.afterVoid.inspect',
  reworked: 'lot.afterVoid.reworked',
  lot: 'lot.afterVoid.inspect',
} as const;

export function VoidCheckDialog({ check }: { check: CheckRow }) {
  const t = useT();
  const { id, kind, checkedAt, actorName } = check;
  return (
    <DialogForm
      compact
      route={checks.void}
      title={t('lot.voidTitle', { booking: { key: checkKinds.label(kind) } })}
      okText={t('action.void')}
      lead={
        <CheckLead about={check}>
          <div className="muted">{`${checkedAt} · ${actorName}`}</div>
          {t(afterVoid[kind])}
        </CheckLead>
      }
      initial={{ id }}
      fields={(field) => [field.note('reason')]}
    />
  );
}
