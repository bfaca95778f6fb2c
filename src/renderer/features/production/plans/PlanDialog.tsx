import { DeleteOutlined } from '@ant-design/icons';
import { Button, Form, Select } from 'antd';
import { useContext, useRef, useState, type ReactNode } from 'react';
import type { Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { machineOptions } from '@shared/plant/machines';
import { planning } from '@shared/production/planning';
import type { OrderSheet } from '@shared/production/plans';
import { pieces } from '@shared/production/quantities';
import { assumedHours } from '@shared/production/schedule';
import { lookups } from '@shared/system/lookups';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { HoldContext } from '@renderer/kit/hold';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { Caution, Overlaps, useOverlapNotice } from './overlaps';
import { clash, drafted, firstDrafts, questionOf, withLine, withOffers, withSplit, type Draft } from './plan-drafts';
import { wallMs } from './wall-time';
import { WithSheet } from './WithSheet';

const columns = ['machineId', 'operatorId', 'quantity', 'startAt', 'endAt'] as const;

type Step = OrderSheet['steps'][number];

interface LineProps {
  line: Draft;
  step: Step;
  onChange: (changes: Partial<Draft>) => void;
  onSplit: () => void;
  onRemove: () => void;
}

function Line({ line, step, onChange, onSplit, onRemove }: LineProps) {
  const t = useT();
  const refused = Form.Item.useStatus().status === 'error';
  const { machineId, operatorId, quantity, startAt, endAt } = line;
  const label = (name: (typeof columns)[number]) => ({
    'aria-label': `${step.name}: ${t.field('productionPlan', name)}`,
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
        step.machines ? (
          <Select
            {...picker}
            {...label('machineId')}
            showSearch={{ optionFilterProp: 'label' }}
            options={step.machines.map(({ id, name }) => ({ value: id, label: name }))}
            notFoundContent={t('productionPlan.noneAble')}
            value={machineId}
            onChange={(id) => onChange({ machineId: id })}
          />
        ) : (
          <Picker
            {...picker}
            {...label('machineId')}
            placeholder={t('productionPlan.chooseMachine')}
            from={machineOptions}
            value={machineId}
            onChange={(id) => onChange({ machineId: Number(id) })}
          />
        ),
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
          onChange={(next) => onChange({ startAt: next, ownStart: next !== null })}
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

/** Lets a number be typed to its end before times are asked for. */
const typingPause = 250;

/** Shows an edit at once, and its new times when they come. Until then the form cannot be sent. */
function useRetiming({ sheet, onChange }: PlanLinesProps) {
  const hold = useContext(HoldContext);
  const latest = useRef<Draft[]>(undefined);
  async function retime(drafts: Draft[]) {
    await new Promise((resolve) => setTimeout(resolve, typingPause));
    if (latest.current !== drafts) return;
    // A failure has been shown, and the times can still be typed.
    const offers = await call(planning.times, questionOf(sheet, drafts)).catch(() => undefined);
    if (offers && latest.current === drafts) onChange?.(withOffers(sheet, drafts, offers));
  }
  return (drafts: Draft[]) => {
    latest.current = drafts;
    onChange?.(drafts);
    void hold(retime(drafts));
  };
}

/** How much of an operation is planned, and where the offered length comes from. */
function aboutStep(sheet: OrderSheet, step: Step, drafts: readonly Draft[], t: Translate) {
  if (step.outsourced) return t('productionPlan.outsourced');
  const pace = drafts.find((draft) => draft.stepId === step.id && draft.pace)?.pace;
  return [
    t('productionPlan.plannedOf', { planned: step.planned + drafted(drafts, step), quantity: sheet.quantity }),
    step.toRemake > 0 && t('productionPlan.remake', { pieces: step.toRemake }),
    pace &&
      pace.basis !== 'lead' &&
      t(`productionPlan.pace.${pace.basis}`, { seconds: pace.seconds, hours: assumedHours }),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** An order's operations, each with the lines that are about to become its plans. */
function PlanLines({ sheet, value: drafts = [], onChange }: PlanLinesProps) {
  const t = useT();
  const set = useRetiming({ sheet, onChange });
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
            <span className="muted">{aboutStep(sheet, step, drafts, t)}</span>
            {!step.outsourced && (
              <Button type="link" size="small" onClick={() => set(withLine(drafts, step))}>
                {t('productionPlan.addLine')}
              </Button>
            )}
          </div>
          {drafts
            .filter(({ stepId }) => stepId === step.id)
            .map((line) => (
              <div key={line.key}>
                <Line
                  line={line}
                  step={step}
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
      {drafts.length === 0 && sheet.steps.every(({ unplanned }) => unplanned === 0) && (
        <p className="muted">{t('productionPlan.allPlanned')}</p>
      )}
      {lastDay > sheet.dueDate && <Caution>{t('productionPlan.afterDue', { date: sheet.dueDate })}</Caution>}
    </div>
  );
}

function PlanForm({ sheet }: { sheet: OrderSheet }) {
  const t = useT();
  const warn = useOverlapNotice();
  const title = t('productionPlan.planOrder');
  const [drafts] = useState(() => firstDrafts(sheet));
  const offers = useRead(planning.times, questionOf(sheet, drafts), { quiet: true });
  if (!offers.data || !offers.isFetchedAfterMount)
    return (
      <Dialog title={title} footer={null}>
        {offers.error ? <Failure message={offers.error.message} onRetry={() => offers.refetch()} /> : <Loading />}
      </Dialog>
    );
  const plans = withOffers(sheet, drafts, offers.data) as unknown as Sent<typeof planning.add>['plans'];
  return (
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
      initial={{ orderId: sheet.id, plans }}
      fields={(field) => [field.custom('plans', <PlanLines sheet={sheet} />, { wide: true })]}
      success={() => t('productionPlan.planned', { code: sheet.code })}
      onDone={warn}
    />
  );
}

/** Plans all that is left of an order at once. */
export function PlanDialog({ orderId }: { orderId: number }) {
  const t = useT();
  return (
    <WithSheet orderId={orderId} title={t('productionPlan.planOrder')}>
      {(sheet) => <PlanForm sheet={sheet} />}
    </WithSheet>
  );
}
