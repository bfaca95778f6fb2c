import { useState } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { NumberPad } from '../kit/NumberPad';
import { showResult } from '../kit/Result';
import { Screen } from '../kit/Screen';
import { routes } from './routes';

type Refused = Received<typeof routes.refused>['reports'][number];

const fields = ['good', 'scrap'] as const;

function Correction({ report }: { report: Refused }) {
  const reasons = useRead(routes.scrapReasons, {}).data ?? [];
  const [typed, setTyped] = useState({ good: String(report.good), scrap: String(report.scrap) });
  const [field, setField] = useState<(typeof fields)[number]>('good');
  const [scrapReason, setScrapReason] = useState(report.scrapReason);
  const pieces = { good: Number(typed.good), scrap: Number(typed.scrap) };
  const offered = pieces.scrap > 0 ? reasons : [];
  const lacksReason = offered.length > 0 && !scrapReason;

  async function book() {
    const { lotCode } = await submit(routes.correct, { key: report.key, ...pieces, scrapReason });
    const lot = lotCode ? `\n${t('keptReport.lot', { lotCode })}` : '';
    showResult({ tone: 'good', title: t('keptReport.booked'), detail: report.label + lot, stay: !!lotCode });
  }

  const footer = (
    <>
      <NumberPad value={typed[field]} onChange={(value) => setTyped({ ...typed, [field]: value })} />
      <Button tone="primary" disabled={lacksReason || pieces.good + pieces.scrap === 0} onClick={book}>
        {t(lacksReason ? 'keptReport.chooseReason' : 'keptReport.sendAgain')}
      </Button>
    </>
  );
  return (
    <Screen title={report.label} back footer={footer}>
      <p className="note bad">{report.cause}</p>
      <div className="side-by-side">
        {fields.map((name) => (
          <Button key={name} chosen={name === field} onClick={() => setField(name)}>
            {t(`keptReport.${name}`)} <span className="figure">{pieces[name]}</span>
          </Button>
        ))}
      </div>
      <div className="two-columns">
        {offered.map(({ value, label }) => (
          <Button key={value} chosen={value === scrapReason} onClick={() => setScrapReason(value)}>
            {label}
          </Button>
        ))}
      </div>
    </Screen>
  );
}

/** Books a refused report after all: with other numbers, or as it is once its cause has gone. */
export default function CorrectScreen() {
  const { key } = useParams();
  return (
    <Loaded read={useRead(routes.refused, {})}>
      {({ reports }) => {
        const report = reports.find((one) => one.key === key);
        return report ? <Correction report={report} /> : <Navigate to={reports.length > 0 ? '/unsent' : '/'} replace />;
      }}
    </Loaded>
  );
}
