import { CheckCircleFilled, UploadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { firstSteps, laterSteps, mainSteps, skippableSteps, type FirstStep } from '@shared/boards/first-steps';
import { productImport } from '@shared/catalogue/products';
import type { ImportRoutes } from '@shared/core/api/imports';
import type { Received } from '@shared/core/api/route';
import type { KeysUnder } from '@shared/core/i18n/messages';
import type { Permission } from '@shared/core/permissions';
import { machineImport } from '@shared/plant/machines';
import { partImport } from '@shared/production/parts';
import { userImport } from '@shared/system/users';
import { submit } from '@renderer/api/queries';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { ImportDialog } from '@renderer/kit/list/ImportDialog';
import type { PageKey } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ImportUsers } from '@renderer/features/system/users/UserForms';
import './first-steps.css';

type Progress = Received<typeof firstSteps.get>;

const imports: Partial<Record<FirstStep, { routes: ImportRoutes; dialog?: ReactElement }>> = {
  stock: { routes: productImport },
  people: { routes: userImport, dialog: <ImportUsers /> },
  machines: { routes: machineImport },
  parts: { routes: partImport },
};

/** What its button says, the page where it is done by hand, and the permission that this takes. */
type Way = [KeysUnder<'firstSteps.go'>, PageKey, Permission];

function waysFor({ begun }: Progress): Record<FirstStep, Way> {
  const stocking: Way = begun.includes('storeroom')
    ? ['stock', 'stores', 'cutter:stores:receive']
    : ['storeroom', 'storerooms', 'cutter:storeroom:add'];
  return {
    stock: begun.includes('product') ? stocking : ['type', 'products', 'cutter:product:add'],
    people: ['type', 'users', 'system:user:add'],
    machines: ['type', 'machines', 'cutter:machine:add'],
    parts: ['type', 'parts', 'production:part:add'],
    issue: ['counter', 'counter', 'cutter:tool:take'],
    return: ['holdings', 'holdings', 'cutter:tool:return'],
    cabinet: ['add', 'cabinets', 'cutter:cabinet:add'],
    recipient: ['add', 'messages', 'cutter:recipient:add'],
    order: begun.includes('workOrder')
      ? ['plan', 'board', 'production:plan:add']
      : ['add', 'partRequests', 'workorder:workorder:add'],
  };
}

interface StepProps {
  step: FirstStep;
  number?: number;
  progress: Progress;
}

function Step({ step, number, progress }: StepProps) {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  const { show } = usePage();
  const [isDone, isSkipped] = [progress.done.includes(step), progress.skipped.includes(step)];
  const isOpen = !isDone && !isSkipped;
  const isNext = step === mainSteps.find((one) => !progress.done.includes(one) && !progress.skipped.includes(one));

  const [label, page, permission] = waysFor(progress)[step];
  const mayGo = can(permission) && can(pagePermission(page));
  const go = () => navigate(addressOf(page));
  const sheet = imports[step];
  const mayImport = !!sheet && can(sheet.routes.upload);
  const skippable = skippableSteps.find((one) => one === step);
  const look = isNext ? 'primary' : 'default';

  return (
    <li aria-label={t(`firstSteps.step.${step}`)} data-open={isOpen}>
      {isDone ? <CheckCircleFilled aria-label={t('firstSteps.done')} /> : <b aria-hidden>{number}</b>}
      <div>
        <strong>{t(`firstSteps.step.${step}`)}</strong>
        {!isDone && <small className="muted">{t(isSkipped ? 'firstSteps.skipped' : `firstSteps.hint.${step}`)}</small>}
      </div>
      <RowActions
        actions={[
          isOpen &&
            skippable && { label: t('firstSteps.skip'), run: () => submit(firstSteps.skip, { step: skippable }) },
          !isDone && mayImport && mayGo && { label: t(`firstSteps.go.${label}`), run: go },
        ]}
      />
      {mayImport && (
        <Button
          type={look}
          icon={<UploadOutlined aria-hidden />}
          onClick={() => show(sheet.dialog ?? <ImportDialog routes={sheet.routes} input={{}} />)}
        >
          {t('action.import')}
        </Button>
      )}
      {!isDone && !mayImport && mayGo && (
        <Button type={look} onClick={go}>
          {t(`firstSteps.go.${label}`)}
        </Button>
      )}
      {isOpen && !mayImport && !mayGo && <small className="muted">{t('dashboard.askAdmin')}</small>}
    </li>
  );
}

export default function Checklist({ progress }: { progress: Progress }) {
  const t = useT();
  const isUnderWay = mainSteps.some((step) => !progress.done.includes(step) && !progress.skipped.includes(step));
  const dismissing = {
    label: t('firstSteps.dismiss'),
    confirm: t('firstSteps.dismissQuestion'),
    run: () => submit(firstSteps.dismiss, {}),
  };
  return (
    <Panel title={t('firstSteps.title')} extra={<RowActions actions={[dismissing]} />}>
      <div className="first-steps">
        {isUnderWay && (
          <ol>
            {mainSteps.map((step, index) => (
              <Step key={step} step={step} number={index + 1} progress={progress} />
            ))}
          </ol>
        )}
        <div>
          <h3 className="muted">{t('firstSteps.later')}</h3>
          <ul>
            {laterSteps.map((step) => (
              <Step key={step} step={step} progress={progress} />
            ))}
          </ul>
        </div>
      </div>
    </Panel>
  );
}
