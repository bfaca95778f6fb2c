// What a scenario would move and who would become late, to be accepted or dropped as a whole.
import { PrinterOutlined } from '@ant-design/icons';
import { Alert, App, Button, Flex, Radio, Spin } from 'antd';
import { useState, type ReactNode } from 'react';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { machineOptions } from '@shared/plant/machines';
import { reaches, schedule, type Scenario, type SchedulePreview as Preview } from '@shared/production/schedule';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { useClose, usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { sentenceWith } from '@renderer/kit/phrases';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { PlanDialog } from '../plans/PlanDialog';
import { rememberUndo } from '../plans/undo-steps';
import { answerOf, blockedIn, plansIn, subjectOf } from './answer';
import { PreviewTables } from './preview-tables';
import { usePreview } from './use-preview';
import './schedule.css';

function Answer({ preview, scenario }: { preview: Preview; scenario: Scenario }) {
  const { lead, lines } = answerOf(preview, scenario, useT());
  return (
    <div className="preview-answer" role="status">
      <strong data-trouble={lead.isTrouble}>{lead.text}</strong>
      {lines.map(({ text, isTrouble }) => (
        <div key={text} data-trouble={isTrouble}>
          {text}
        </div>
      ))}
    </div>
  );
}

function NoMachines() {
  const t = useT();
  const { data } = useRead(machineOptions, {}, { quiet: true });
  const link = <PageLink to="machines">{t('menu.machines')}</PageLink>;
  const title = sentenceWith(link, (page) => t('schedulePreview.noMachines', { page }));
  return data?.length === 0 && <Alert type="warning" showIcon title={title} />;
}

/** Work that is on time in free time, and in nobody's way, leaves nothing to choose. */
function reachMatters(preview: Preview, { orderIds, change, order, breakdown }: Scenario) {
  if (breakdown) return preview.moves.length > 0;
  if (!orderIds && !change && !order) return false;
  return preview.orders.some(
    ({ asked, priority, after }) => !asked || (!!after.at && (priority === 'urgent' || after.daysLate > 0)),
  );
}

function kindOf({ orderIds, change, order, breakdown }: Scenario) {
  if (breakdown) return breakdown.downtime ? 'breakdown' : 'refit';
  return order ? 'order' : change ? 'change' : orderIds ? 'orders' : 'all';
}

function doneText({ added, moved, order }: Received<typeof schedule.accept>, scenario: Scenario, t: Translate) {
  const kind = kindOf(scenario);
  const what = kind === 'orders' || kind === 'refit' ? 'all' : kind;
  return t(`schedulePreview.done.${what}`, { added, moved, code: order?.code ?? '' });
}

const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'start' });

interface Props {
  scenario: Scenario;
  /** The scenario's preview, if the caller has just fetched it. */
  first?: Preview;
  /** For a question, which stores nothing: its title, and what is offered in place of accepting. */
  question?: { title: string; next: (preview: Preview, close: () => void) => MaybeAction };
  onAccepted?: () => void;
}

export function SchedulePreview({ scenario, first, question, onAccepted }: Props) {
  const t = useT();
  const close = useClose();
  const { show } = usePage();
  const { message } = App.useApp();
  const { query, asked, reach, setReach } = usePreview(scenario, first);
  const [refusal, setRefusal] = useState<string>();
  const preview = query.error ? undefined : query.data;
  const kind = kindOf(scenario);
  const title = question?.title ?? t(`schedulePreview.title.${kind}`);

  async function accept({ token }: Preview) {
    setRefusal(undefined);
    try {
      const done = await submit(schedule.accept, { ...asked, token }, { quiet: true });
      rememberUndo(done.undoId, title);
      message.success(doneText(done, scenario, t));
      close();
      onAccepted?.();
    } catch (error) {
      if (!(error instanceof ApiError) || error.announced) throw error;
      setRefusal(error.message);
      if ((error.reply.data as { outOfDate?: boolean } | undefined)?.outOfDate) await query.refetch();
    }
  }

  function actionsOn(shown: Preview): MaybeAction[] {
    const disabled = query.isFetching;
    if (question) {
      const next = question.next(shown, close);
      return [next && { ...next, disabled }];
    }
    const storesMore = kind === 'change' || kind === 'order' || kind === 'breakdown';
    const hasWork = storesMore || plansIn(shown).length > 0;
    return [hasWork && { label: t('schedulePreview.accept'), primary: true, disabled, run: () => accept(shown) }];
  }

  function sideActionsOn(shown: Preview): MaybeAction[] {
    const orderId = kind === 'orders' && subjectOf(shown)?.orderId;
    const sheet = (
      <PrintDialog title={title}>
        <h2>{t('schedulePreview.sheet', { title })}</h2>
        <Answer preview={shown} scenario={scenario} />
        <PreviewTables preview={shown} onPaper />
      </PrintDialog>
    );
    function planByHand(id: number) {
      close();
      show(<PlanDialog orderId={id} />);
    }
    return [
      shown.moves.length > 0 && { label: t('action.print'), icon: <PrinterOutlined />, run: () => show(sheet) },
      !!orderId && { label: t('schedulePreview.byHand'), run: () => planByHand(orderId) },
    ];
  }

  const actions = preview ? actionsOn(preview) : [];
  const footer = (
    <Flex gap={8} justify="space-between">
      <ActionButtons actions={preview ? sideActionsOn(preview) : []} />
      <Flex gap={8}>
        <Button onClick={close}>{t(actions[0] && !question ? 'schedulePreview.drop' : 'kit.closeSheet')}</Button>
        <ActionButtons actions={actions} />
      </Flex>
    </Flex>
  );

  const reachLabel = (value: (typeof reaches)[number]): ReactNode =>
    t(`schedulePreview.reach.${value === 'push' && scenario.breakdown ? 'pushLater' : value}`);

  return (
    <Dialog title={title} width={1120} footer={footer}>
      <div className="schedule-preview" aria-busy={query.isFetching}>
        {refusal && (
          <div ref={bringIntoView}>
            <Alert type="error" showIcon title={refusal} />
          </div>
        )}
        {query.error && <Failure message={query.error.message} onRetry={() => query.refetch()} />}
        {!query.error && !preview && <Loading />}
        {preview && (
          <Spin spinning={query.isFetching} delay={200}>
            <Answer preview={preview} scenario={scenario} />
            {blockedIn(preview).length > 0 && <NoMachines />}
            {(reach || reachMatters(preview, scenario)) && (
              <Flex className="preview-reach" gap={12} wrap>
                <span className="muted">{t('schedule.field.reach')}</span>
                <Radio.Group
                  aria-label={t('schedule.field.reach')}
                  value={reach ?? preview.reach}
                  options={reaches.map((value) => ({ value, label: reachLabel(value) }))}
                  onChange={({ target }) => {
                    setRefusal(undefined);
                    setReach(target.value as Preview['reach']);
                  }}
                />
              </Flex>
            )}
            <PreviewTables key={preview.token} preview={preview} />
          </Spin>
        )}
      </div>
    </Dialog>
  );
}
