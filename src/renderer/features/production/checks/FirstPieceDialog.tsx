import { Alert, Checkbox, Radio } from 'antd';
import { useState } from 'react';
import type { Received, Sent } from '@shared/core/api/route';
import { checkResults } from '@shared/production/checks';
import { dimensions } from '@shared/production/dimensions';
import { firstPieces, type SetUp } from '@shared/production/first-pieces';
import { tally } from '@shared/production/tolerances';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Picker } from '@renderer/kit/inputs/Picker';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { CheckLead } from './CheckLead';
import { asMeasured, MeasureGrid, withValues } from './MeasureGrid';

type Values = Partial<Sent<typeof firstPieces.check>>;

interface OverruleProps {
  id?: string;
  /** The result that the values do not give. */
  to: boolean;
  value?: boolean | null;
  onChange?: (passed: boolean | null) => void;
}

function Overrule({ id, to, value, onChange }: OverruleProps) {
  const t = useT();
  return (
    <Checkbox id={id} checked={value === to} onChange={({ target }) => onChange?.(target.checked ? to : null)}>
      {t(to ? 'firstPiece.passAnyway' : 'firstPiece.failAnyway')}
    </Checkbox>
  );
}

function CheckForm({ setUp, listed }: { setUp: SetUp; listed: Received<typeof dimensions.ofStep> }) {
  const t = useT();
  const isPlain = listed.dimensions.length === 0;
  const rowsOf = (values: Values) => withValues(listed.dimensions, values.measured);

  /** What the server will make of the values so far. */
  function outcome(values: Values) {
    const { badSamples, unmeasured } = tally(rowsOf(values));
    if (badSamples > 0 ? !values.passed : values.passed === false)
      return {
        type: 'error',
        title: t(badSamples > 0 ? 'firstPiece.outcome.out' : 'firstPiece.outcome.failed'),
      } as const;
    if (unmeasured > 0) return { type: 'info', title: t('firstPiece.outcome.left', { count: unmeasured }) } as const;
    return badSamples > 0
      ? ({ type: 'warning', title: t('firstPiece.outcome.concession') } as const)
      : ({ type: 'success', title: t('firstPiece.outcome.passed') } as const);
  }

  const verdicts = [true, false].map((value) => ({ value, label: t(checkResults.label(value ? 'passed' : 'failed')) }));
  return (
    <DialogForm
      compact
      shortLabels
      width={isPlain ? 660 : 940}
      route={firstPieces.check}
      title={t('firstPiece.check')}
      okText={t('check.record')}
      lead={<CheckLead about={setUp} listed={listed} />}
      initial={{ stepId: setUp.stepId, machineId: setUp.machineId }}
      toInput={(values) => {
        const rows = rowsOf(values);
        // A choice that is hidden by now is not sent.
        const isOut = tally(rows).badSamples > 0;
        const passed = isPlain || values.passed === isOut ? values.passed : null;
        return { ...values, measured: asMeasured(rows), passed, concession: isOut && passed ? values.concession : '' };
      }}
      fields={(field, values) => {
        const isOut = tally(rowsOf(values)).badSamples > 0;
        return [
          !isPlain &&
            field.custom('measured', <MeasureGrid endsForm dimensions={listed.dimensions} />, {
              label: '',
              hint: <Alert className="check-outcome" role="status" showIcon {...outcome(values)} />,
            }),
          isPlain && field.custom('passed', <Radio.Group options={verdicts} />, { required: true }),
          !isPlain && field.custom('passed', <Overrule to={isOut} />),
          isOut && values.passed && field.text('concession', { required: true, hint: t('firstPiece.concessionHint') }),
          field.text('note', { required: !isOut && values.passed === false }),
          ...field.more([field.dateTime('checkedAt', { hint: t('check.lateHint') })]),
        ];
      }}
      success={({ result }) => t('firstPiece.recorded', { result: { key: checkResults.label(result) } })}
    />
  );
}

export function FirstPieceDialog({ setUp }: { setUp: SetUp }) {
  const t = useT();
  const query = useRead(dimensions.ofStep, { orderId: setUp.orderId, stepId: setUp.stepId }, { quiet: true });
  if (query.data) return <CheckForm setUp={setUp} listed={query.data} />;
  return (
    <Dialog title={t('firstPiece.check')} footer={null}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}

/** A check that nobody has asked for begins with the choice of the work. */
export function UnaskedDialog() {
  const t = useT();
  const [setUp, setSetUp] = useState<SetUp>();
  if (setUp) return <FirstPieceDialog setUp={setUp} />;
  // The request layer shows a failure.
  const choose = (id: unknown) =>
    typeof id === 'number' && void call(firstPieces.ofPlan, { id }).then(setSetUp, () => undefined);
  return (
    <Dialog title={t('firstPiece.check')} footer={null}>
      <Picker
        from={firstPieces.plans}
        aria-label={t('firstPiece.chooseWork')}
        placeholder={t('firstPiece.chooseWork')}
        style={{ width: '100%', marginBottom: 16 }}
        onChange={choose}
      />
    </Dialog>
  );
}
