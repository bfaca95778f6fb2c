import { DeleteOutlined } from '@ant-design/icons';
import { Button, Form } from 'antd';
import type { ReactNode } from 'react';
import type { Sent } from '@shared/core/api/route';
import { machineOptions } from '@shared/plant/machines';
import { planning } from '@shared/production/planning';
import type { OrderSheet } from '@shared/production/plans';
import { pieces } from '@shared/production/quantities';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import { Caution, Overlaps, useOverlapNotice } from './overlaps';
import { clash, drafted, firstDrafts, timed, unplanned, withLine, withSplit, type Draft } from './plan-drafts';
import { wallMs } from './wall-time';
import { WithSheet } from './WithSheet';

const columns = ['machineId', 'operatorId', 'quantity', 'startAt', 'endAt'] as const;

interface LineProps {
  line: Draft;
  operation: string;
  onChange: (changes: Partial<Draft>) => void;
  onSplit: () => void;
  onRemove: () => void;
}

function Line({ line, operation, onChange, onSplit, onRemove }: LineProps) {
  const t = useT();
  const refused = Form.Item.useStatus().status === 'error';
  const { machineId, operatorId, quantity, startAt, endAt } = line;
  const label = (name: (typeof columns)[number]) => ({
    'aria-label': `${operation}: ${t.field('productionPlan', name)}`,
  });
  const picker = { style: { width: '100%' }, allowClear: false };
  // The lines are one field of the form, whose refusal would otherwise redden every box.
  const cell = (sound: unknown, control: ReactNode) => (
    <Form.Item noStyle validateStatus={refused && !sound ? 'error' : ''}>
      <div>{control}</div>
    </Form.Item>
  );
  return (
    <div className="plan-line">
      {cell(
        machineId,
        <Picker
          {...picker}
          {...label('machineId')}
          from={machineOptions}
          value={machineId}
          onChange={(id) => onChange({ machineId: Number(id) })}
        />,
      )}
      {cell(
        true,
        <Picker
          {...picker}
          {...label('operatorId')}
          allowClear
          placeholder={t('productionPlan.anyone')}
          from={lookups.users}
          value={operatorId}
          onChange={(id) => onChange({ operatorId: id === null ? null : Number(id) })}
        />,
      )}
      {cell(
        pieces.safeParse(quantity).success,
        <NumberInput
          {...label('quantity')}
          min={1}
          value={quantity}
          onChange={(next) => onChange({ quantity: next })}
        />,
      )}
      {cell(
        startAt,
        <DateInput
          {...label('startAt')}
          withTime
          value={startAt}
          onChange={(next) => onChange({ startAt: next, ownStart: true })}
        />,
      )}
      {cell(
        wallMs(startAt) < wallMs(endAt),
        <DateInput
          {...label('endAt')}
          withTime
          value={endAt}
          onChange={(next) => onChange({ endAt: next, ownEnd: next !== null })}
        />,
      )}
      <div>
        <Button type="link" size="small" disabled={!(Number(quantity) >= 2)} onClick={onSplit}>
          {t('productionPlan.split')}
        </Button>
        <Button type="text" aria-label={t('productionPlan.removeLine')} icon={<DeleteOutlined />} onClick={onRemove} />
      </div>
    </div>
  );
}

interface PlanLinesProps {
  sheet: OrderSheet;
  value?: Draft[];
  onChange?: (drafts: Draft[]) => void;
}

/** An order's operations, each with the lines that are about to become its plans. */
function PlanLines({ sheet, value: drafts = [], onChange }: PlanLinesProps) {
  const t = useT();
  const set = (next: Draft[]) => onChange?.(timed(sheet, next));
  const lastDay = drafts.map(({ endAt }) => endAt?.slice(0, 10) ?? '').reduce((a, b) => (a > b ? a : b), '');
  return (
    <div className="plan-lines">
      <div className="plan-line muted" aria-hidden>
        {columns.map((name) => (
          <span key={name}>{t.field('productionPlan', name)}</span>
        ))}
      </div>
      {sheet.steps.map((step, index) => (
        <div key={step.id} className="plan-step" role="group" aria-label={step.name}>
          <div className="plan-step-head">
            <strong>{`${index + 1}. ${step.name}`}</strong>
            <span className="muted">
              {t('productionPlan.plannedOf', {
                planned: step.planned + drafted(drafts, step),
                quantity: sheet.quantity,
              })}
              {step.toRemake > 0 && ` · ${t('productionPlan.remake', { pieces: step.toRemake })}`}
              {' · '}
              {t(step.seconds > 0 ? 'productionPlan.cycle' : 'productionPlan.noCycle', { seconds: step.seconds })}
            </span>
            <Button type="link" size="small" onClick={() => set(withLine(sheet, drafts, step))}>
              {t('productionPlan.addLine')}
            </Button>
          </div>
          {drafts
            .filter(({ stepId }) => stepId === step.id)
            .map((line) => (
              <div key={line.key}>
                <Line
                  line={line}
                  operation={step.name}
                  onChange={(changes) => set(drafts.map((one) => (one === line ? { ...line, ...changes } : one)))}
                  onSplit={() => set(withSplit(drafts, line))}
                  onRemove={() => set(drafts.filter((one) => one !== line))}
                />
                <Overlaps plan={line} />
                {drafts.some((other) => clash(line, other)) && <Caution>{t('productionPlan.overlapsLine')}</Caution>}
              </div>
            ))}
        </div>
      ))}
      {drafts.length === 0 && sheet.steps.every((step) => unplanned(sheet, step) === 0) && (
        <p className="muted">{t('productionPlan.allPlanned')}</p>
      )}
      {lastDay > sheet.dueDate && <Caution>{t('productionPlan.afterDue', { date: sheet.dueDate })}</Caution>}
    </div>
  );
}

/** Plans all that is left of an order at once. */
export function PlanDialog({ orderId }: { orderId: number }) {
  const t = useT();
  const warn = useOverlapNotice();
  const title = t('productionPlan.planOrder');
  return (
    <WithSheet orderId={orderId} title={title}>
      {(sheet) => (
        <DialogForm
          route={planning.add}
          title={title}
          width={1000}
          okText={t('production.verb.plan')}
          lead={
            <>
              <strong>{`${sheet.code} · ${sheet.partName} × ${sheet.quantity}`}</strong>
              <span className="muted">{` · ${t('productionPlan.due', { date: sheet.dueDate })}`}</span>
            </>
          }
          initial={{ orderId, plans: firstDrafts(sheet) as unknown as Sent<typeof planning.add>['plans'] }}
          fields={(field) => [field.custom('plans', <PlanLines sheet={sheet} />, { wide: true })]}
          success={() => t('productionPlan.planned', { code: sheet.code })}
          onDone={warn}
        />
      )}
    </WithSheet>
  );
}
