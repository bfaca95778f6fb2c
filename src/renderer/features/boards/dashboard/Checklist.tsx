import { CheckCircleFilled } from '@ant-design/icons';
import { PageLink, type LinkedPage } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './first-steps.css';

interface Props {
  title: string;
  /** `to` is the step's page, with the permission that doing the step takes. */
  steps: readonly { label: string; to: LinkedPage; done: boolean }[];
}

export function Checklist({ title, steps }: Props) {
  const t = useT();
  const can = useCan();
  return (
    <Panel title={title}>
      <ol className="first-steps">
        {steps.map(({ label, to, done }, index) => (
          <li key={label}>
            {done ? <CheckCircleFilled aria-label={t('dashboard.done')} /> : <b aria-hidden>{index + 1}</b>}
            <PageLink to={to}>{label}</PageLink>
            {!done && !can(to.permission) && <small className="muted">{t('dashboard.askAdmin')}</small>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
