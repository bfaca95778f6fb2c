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

interface Props<Step extends string> {
  title: string;
  pages: Record<Step, StepPage>;
  done: Record<Step, boolean>;
  labelOf: (step: Step) => string;
}

export function Checklist<Step extends string>({ title, pages, done, labelOf }: Props<Step>) {
  const t = useT();
  const can = useCan();
  return (
    <Panel title={title}>
      <ol className="first-steps">
        {(Object.entries(pages) as [Step, StepPage][]).map(([step, [to, permission]], index) => (
          <li key={step}>
            {done[step] ? <CheckCircleFilled aria-label={t('dashboard.done')} /> : <b aria-hidden>{index + 1}</b>}
            <PageLink to={to} permission={permission}>
              {labelOf(step)}
            </PageLink>
            {!done[step] && !can(permission) && <small className="muted">{t('dashboard.askAdmin')}</small>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
