import { EditOutlined } from '@ant-design/icons';
import { machineOptions } from '@shared/plant/machines';
import { productionOrderFlow } from '@shared/production/flow';
import type { OutputReportRow } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { lookups } from '@shared/system/lookups';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatNumber } from '@renderer/kit/format';
import { Picker } from '@renderer/kit/inputs/Picker';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { DispatchLink } from '../outsourcing/cells';
import { useScrapReasonField } from '../plans/scrap-reason';
import { shortSpan } from '../plans/wall-time';

function LotCell({ report: { voided, voidReason, lotCode } }: { report: OutputReportRow }) {
  const t = useT();
  if (voided)
    return (
      <span title={voidReason}>
        <ColourTag colour="default">{t('output.field.voided')}</ColourTag> {voidReason}
      </span>
    );
  if (!lotCode) return <span className="muted">-</span>;
  return (
    <PageLink to="trace" filters={{ lot: lotCode }}>
      {lotCode}
    </PageLink>
  );
}

const pieces = (count: number, voided: boolean) => (voided ? <s>{formatNumber(count)}</s> : formatNumber(count));

function GoodCell({ report: { good, voided, corrected, correctReason } }: { report: OutputReportRow }) {
  const t = useT();
  const label = t('productionOrder.because', { status: t('output.field.corrected'), reason: correctReason });
  return (
    <>
      {corrected && <EditOutlined className="muted" aria-label={label} title={label} />} {pieces(good, voided)}
    </>
  );
}

export const reportCells = {
  dispatchCode: ({ dispatchCode }: OutputReportRow) => dispatchCode && <DispatchLink code={dispatchCode} />,
  good: (report: OutputReportRow) => <GoodCell report={report} />,
  scrap: ({ scrap, voided }: OutputReportRow) => pieces(scrap, voided),
  lotCode: (report: OutputReportRow) => <LotCell report={report} />,
};

type Props = { report: OutputReportRow };

function Lead({ report, explanation }: Props & { explanation: string }) {
  const t = useT();
  const { orderCode, operation, operatorName, good, scrap } = report;
  return (
    <>
      <strong>{`${orderCode} · ${operation} · ${t('output.pieces', { good, scrap })}`}</strong>
      <div className="muted">{`${operatorName} · ${shortSpan(report)}`}</div>
      <div>{explanation}</div>
    </>
  );
}

type OwnReport = OutputReportRow & { machineId: number; operatorId: number };

/** What a supplier returned is changed where it was received. */
const canChange = (report: OutputReportRow): report is OwnReport => !report.voided && !report.dispatchCode;

function CorrectReportDialog({ report }: { report: OwnReport }) {
  const t = useT();
  const forOthers = useCan()('production:output:onBehalf');
  const { id, version, good, scrap, operatorId, machineId, startAt, endAt, materialBatch } = report;
  const machine = { value: machineId, label: report.machineName };
  const scrapReason = useScrapReasonField({ value: report.scrapReason, label: report.scrapReasonName });
  const operator = { value: operatorId, label: report.operatorName };
  return (
    <DialogForm
      route={reporting.correct}
      title={t('output.correctTitle')}
      okText={t('action.correct')}
      lead={<Lead report={report} explanation={t('output.correctExplanation')} />}
      initial={{
        id,
        version,
        good,
        scrap,
        scrapReason: report.scrapReason || undefined,
        operatorId,
        machineId,
        startAt,
        endAt,
        materialBatch,
      }}
      // To the route, an empty field would mean "as it was".
      toInput={(values) => ({ ...values, scrap: values.scrap ?? 0, materialBatch: values.materialBatch ?? '' })}
      fields={(field, values) => [
        field.number('good'),
        field.number('scrap', { placeholder: '0' }),
        scrapReason(field, values.scrap),
        field.dateTime('startAt', { required: true }),
        field.dateTime('endAt', { required: true }),
        field.custom('machineId', <Picker from={machineOptions} known={machine} allowClear={false} />),
        forOthers && field.custom('operatorId', <Picker from={lookups.users} known={operator} allowClear={false} />),
        field.text('materialBatch'),
        field.text('reason'),
      ]}
      success={() => t('output.corrected')}
    />
  );
}

function VoidReportDialog({ report }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={reporting.void}
      title={t('output.voidTitle')}
      okText={t('action.void')}
      lead={<Lead report={report} explanation={t('output.voidExplanation')} />}
      initial={{ id: report.id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

export function useReportActions() {
  const t = useT();
  const { show } = usePage();
  return (report: OutputReportRow): MaybeAction[] => [
    canChange(report) && {
      label: t('action.correct'),
      permission: reporting.correct.permission,
      run: () => show(<CorrectReportDialog report={report} />),
    },
    canChange(report) &&
      productionOrderFlow[report.orderStatus].includes('handleLots') && {
        label: t('action.void'),
        permission: reporting.void.permission,
        danger: true,
        run: () => show(<VoidReportDialog report={report} />),
      },
  ];
}
