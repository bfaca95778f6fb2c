import { Alert } from 'antd';
import { useState } from 'react';
import type { Received, Sent } from '@shared/core/api/route';
import { routing } from '@shared/production/routing';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { OperationLine } from './OperationLine';
import { isOutsourced, type TypedRouting } from './RoutingFields';

type Stored = Received<typeof routing.ofOrder>;
type Input = Sent<typeof routing.editOrder>;

interface InputProps {
  stored: Stored;
  value?: TypedRouting[];
  onChange?: (operations: TypedRouting[]) => void;
}

function OperationsOfOrder({ stored, value = [], onChange }: InputProps) {
  const t = useT();
  return (
    <div className="routing-list">
      {stored.operations.map((before, index) => {
        const operation = value[index] ?? before;
        const [wasOut, isOut] = [isOutsourced(before), isOutsourced(operation)];
        return (
          <OperationLine
            key={before.id}
            number={index + 1}
            total={value.length}
            name={
              <strong className="routing-name">
                {index + 1}. {before.name} {before.begun && <small className="muted">{t('routing.begun')}</small>}
              </strong>
            }
            run={stored.lastRuns.find(({ name }) => name === before.name)}
            begun={before.begun}
            startsOpen={value.length === 1}
            operation={operation}
            onChange={(changes) => onChange?.(value.with(index, { ...operation, ...changes }))}
          >
            {wasOut !== isOut && (wasOut || before.plans > 0) && (
              <Alert
                type="warning"
                showIcon
                style={{ marginTop: 6 }}
                title={t(isOut ? 'routing.plansGo' : 'routing.needsPlan', { plans: before.plans })}
              />
            )}
          </OperationLine>
        );
      })}
    </div>
  );
}

/** Only what was changed is sent, so that what someone else has changed meanwhile stays. */
function changesTo({ operations: stored }: Stored, { id, operations = [] }: Partial<Input>) {
  const changed = operations.map((operation, index) => {
    const before: Record<string, unknown> = { ...stored[index] };
    const isSent = ([field, value]: [string, unknown]) =>
      field === 'id' || value !== before[field] || (field === 'supplierName' && operation.supplierId === undefined);
    return Object.fromEntries(Object.entries(operation).filter(isSent)) as typeof operation;
  });
  return { id, operations: changed };
}

function OperationsForm({ id, title, opened }: { id: number; title: string; opened: Stored }) {
  const t = useT();
  const [stored] = useState(opened);
  return (
    <DialogForm
      shortLabels
      route={routing.editOrder}
      title={title}
      lead={t('routing.lead')}
      initial={{ id, operations: stored.operations }}
      toInput={(values) => changesTo(stored, values)}
      fields={(field) => [
        field.custom('operations', <OperationsOfOrder stored={stored} />, { wide: true, required: false }),
      ]}
      success={() => t('kit.edited')}
    />
  );
}

/** It waits until the order has been read afresh, since a form takes its values only once. */
function OrderOperationsDialog({ id, code }: { id: number; code: string }) {
  const t = useT();
  const title = `${t('routing.edit')} · ${code}`;
  const { data, error, isFetchedAfterMount, refetch } = useRead(routing.ofOrder, { id }, { quiet: true });
  if (data && isFetchedAfterMount) return <OperationsForm id={id} title={title} opened={data} />;
  return (
    <Dialog title={title} footer={null}>
      {error ? <Failure message={error.message} onRetry={() => refetch()} /> : <Loading />}
    </Dialog>
  );
}

export function useOperationsAction() {
  const t = useT();
  const { show } = usePage();
  return ({ id, code, open, own }: { id: number; code: string; open: boolean; own: boolean }): MaybeAction =>
    open &&
    own && {
      label: t('routing.edit'),
      permission: routing.editOrder.permission,
      run: () => show(<OrderOperationsDialog id={id} code={code} />),
    };
}
