import type { ReactNode } from 'react';
import type { Route } from '@shared/core/api/route';
import { dispatching, outcomeNames } from '@shared/production/dispatching';
import { productionOrderFlow } from '@shared/production/flow';
import { outsourcing, type DispatchRow, type ReadyRow, type ReturnRow } from '@shared/production/outsourcing';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { DispatchNote } from './DispatchNote';
import { DispatchLead, ReceiveDialog } from './ReceiveDialog';
import { SendDialog } from './SendDialog';

function ChangeDialog({ dispatch }: { dispatch: DispatchRow }) {
  const t = useT();
  const { id, version, promisedOn, price } = dispatch;
  return (
    <DialogForm
      compact
      route={dispatching.change}
      title={t('outsource.changeTitle')}
      lead={<DispatchLead dispatch={dispatch} />}
      initial={{ id, version, promisedOn, price }}
      fields={(field) => [
        field.date('promisedOn', { required: true }),
        price !== null && field.money('price', { required: true, hint: t('outsource.priceHint') }),
        field.text('reason'),
      ]}
    />
  );
}

function VoidDialog({ id, what, lead }: { id: number; what: 'void' | 'voidReturn'; lead: ReactNode }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={dispatching[what]}
      title={t(`outsource.${what}.title`)}
      okText={t('action.void')}
      lead={
        <>
          {lead}
          <div>{t(`outsource.${what}.effect`)}</div>
        </>
      }
      initial={{ id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

function ReturnLead({ row: { code, supplierName, orderCode, partName, returnedAt, ...row } }: { row: ReturnRow }) {
  const t = useT();
  const outcomes = outcomeNames.filter((name) => row[name] > 0);
  return (
    <>
      <strong>{`${code} · ${supplierName}`}</strong>
      <div className="muted">{`${orderCode} · ${partName} · ${returnedAt}`}</div>
      <div>{outcomes.map((name) => `${t(`outsource.field.${name}`)} ${row[name]}`).join(' · ')}</div>
    </>
  );
}

function CorrectDialog({ row }: { row: ReturnRow }) {
  const t = useT();
  const { id, good, scrap, lost, unworked, reason, supplierNote } = row;
  return (
    <DialogForm
      shortLabels
      route={dispatching.correct}
      title={t('outsource.correctTitle')}
      okText={t('action.correct')}
      lead={
        <>
          <ReturnLead row={row} />
          <div>{t('outsource.correctEffect')}</div>
        </>
      }
      initial={{ id, good, scrap, lost, unworked, reason, supplierNote }}
      fields={(field) => [
        ...outcomeNames.map((name) => field.number(name, { placeholder: '0' })),
        field.text('reason', { label: t('outsource.whyLost') }),
        field.text('supplierNote'),
        field.text('correction', { wide: true }),
      ]}
    />
  );
}

/** What can be done with outsourced work, wherever it is shown. */
export function useDispatchActions() {
  const t = useT();
  const { show } = usePage();
  const opening = (label: string, { permission }: Pick<Route, 'permission'>, dialog: ReactNode): Action => ({
    label,
    permission,
    run: () => show(dialog),
  });
  const voiding = (what: 'void' | 'voidReturn', id: number, lead: ReactNode): Action => ({
    ...opening(t('action.void'), dispatching[what], <VoidDialog id={id} what={what} lead={lead} />),
    danger: true,
  });
  return {
    send: (rows: readonly ReadyRow[]) => opening(t('action.dispatch'), dispatching.send, <SendDialog rows={rows} />),
    ofDispatch: (dispatch: DispatchRow): MaybeAction[] => [
      dispatch.piecesOut > 0 &&
        opening(t('action.receive'), dispatching.receive, <ReceiveDialog dispatch={dispatch} />),
      opening(t('action.print'), outsourcing.note, <DispatchNote id={dispatch.noteId} />),
      dispatch.state !== 'voided' &&
        opening(t('outsource.change'), dispatching.change, <ChangeDialog dispatch={dispatch} />),
      dispatch.piecesOut === dispatch.quantity && voiding('void', dispatch.id, <DispatchLead dispatch={dispatch} />),
    ],
    ofReturn: (row: ReturnRow): MaybeAction[] =>
      row.voided || !productionOrderFlow[row.orderStatus].includes('receiveBack')
        ? []
        : [
            opening(t('action.correct'), dispatching.correct, <CorrectDialog row={row} />),
            voiding('voidReturn', row.id, <ReturnLead row={row} />),
          ],
  };
}
