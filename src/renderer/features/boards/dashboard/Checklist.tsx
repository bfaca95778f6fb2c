import { CheckCircleFilled } from '@ant-design/icons';
import type { Permission } from '@shared/core/permissions';
import type { PageKey } from '@renderer/kit/module';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './first-steps.css';

/** Where a step is done, and the permission that doing it takes. */
export type StepPage = [PageKey, Permission];

interface Props {
  title: string;
  steps: readonly { label: string; page: StepPage; done: boolean }[];
}

export function Checklist({ title, steps }: Props) {
  const t = useT();
  const can = useCan();
  return (
    <Panel title={title}>
      <ol className="first-steps">
        {steps.map(({ label, page: [to, permission], done }, index) => (
          <li key={label}>
            {done ? <CheckCircleFilled aria-label={t('dashboard.done')} /> : <b aria-hidden>{index + 1}</b>}
            <PageLink to={to} permission={permission}>
              {label}
            </PageLink>
            {!done && !can(permission) && <small className="muted">{t('dashboard.askAdmin')}</small>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
