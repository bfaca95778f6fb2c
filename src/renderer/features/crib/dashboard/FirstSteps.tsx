import { CheckCircleFilled } from '@ant-design/icons';
import { Link } from 'react-router-dom';
import type { Received } from '@shared/api/route';
import type { dashboard } from '@shared/crib/dashboard';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import './first-steps.css';

type Steps = Received<typeof dashboard>['steps'];

const pages: Record<keyof Steps, string> = {
  org: '/system/dept',
  category: cribLinks.categories.path,
  brand: cribLinks.brands.path,
  product: cribLinks.products.path,
  cabinet: cribLinks.cabinets.path,
  binding: cribLinks.slots.path,
  fill: cribLinks.slots.path,
};

/** A new factory's way to its first take. It goes away once every step is done. */
export function FirstSteps({ steps }: { steps: Steps }) {
  const t = useT();
  if (Object.values(steps).every(Boolean)) return null;
  return (
    <Panel title={t('dashboard.firstSteps')}>
      <ol className="first-steps">
        {(Object.keys(pages) as (keyof Steps)[]).map((step, index) => (
          <li key={step}>
            {steps[step] ? <CheckCircleFilled aria-label={t('dashboard.done')} /> : <b aria-hidden>{index + 1}</b>}
            <Link to={pages[step]}>{t(`dashboard.step.${step}`)}</Link>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
