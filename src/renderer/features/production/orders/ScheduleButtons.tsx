// Scheduling everything, a rush order, and the question of when something could be delivered.
import type { Sent } from '@shared/core/api/route';
import { priorities } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import { partRequestActions } from '@shared/production/part-request-actions';
import { schedule, type Reach, type SchedulePreview as Preview } from '@shared/production/schedule';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { dayOfFinish, subjectOf } from '../schedule/answer';
import { useScheduling } from '../schedule/schedule-actions';
import { SchedulePreview } from '../schedule/SchedulePreview';
import { fetchPreview } from '../schedule/use-preview';
import { requestFields } from './new-order';

/** A work order's form, without the need for a due date. */
const asking = { ...partRequestActions.add, input: schedule.preview.input.shape.order.unwrap() };
type Question = Sent<typeof asking>;

function useMayOrder() {
  const can = useCan();
  return can(schedule.preview) && can(partRequestActions.add) && can(partRequestActions.accept);
}

function NewOrderDialog({ title, like, reach }: { title: string; like: Partial<Question>; reach?: Reach }) {
  const t = useT();
  const { user } = useAccount();
  const { fromForm } = useScheduling();
  return (
    <DialogForm<typeof partRequestActions.add>
      shortLabels
      route={partRequestActions.add}
      title={title}
      initial={{ orgId: user.deptId, ...like }}
      fields={requestFields}
      okText={t('schedulePreview.action.see')}
      instead={{ run: (order, close) => fromForm({ order, reach }, close) }}
    />
  );
}

function QuestionDialog() {
  const t = useT();
  const { show } = usePage();
  const mayOrder = useMayOrder();
  const title = t('schedulePreview.question.title');

  async function ask(order: Question, closeForm: () => void) {
    function next(preview: Preview, closeAnswer: () => void): MaybeAction {
      const { at, daysLate } = subjectOf(preview)?.after ?? {};
      if (!at || !mayOrder) return undefined;
      const dueDate = order.dueDate && !daysLate ? order.dueDate : dayOfFinish(at);
      function run() {
        closeAnswer();
        closeForm();
        show(<NewOrderDialog title={t('productionOrder.add')} like={{ ...order, dueDate }} reach={preview.reach} />);
      }
      return { label: t('schedulePreview.question.order'), primary: true, run };
    }
    show(<SchedulePreview scenario={{ order }} first={await fetchPreview({ order })} question={{ title, next }} />);
  }

  return (
    <DialogForm
      compact
      route={asking}
      title={title}
      lead={t('schedulePreview.question.lead')}
      initial={{ priority: 'normal' }}
      toInput={(values) => ({ ...values, dueDate: values.dueDate || undefined })}
      fields={(field) => [
        field.picker('partId', productionLookups.parts),
        field.number('quantity', { min: 1 }),
        field.choice('priority', priorities),
        field.date('dueDate', { label: t('schedulePreview.question.wanted') }),
      ]}
      okText={t('schedulePreview.question.ask')}
      instead={{ run: ask, isQuestion: true }}
    />
  );
}

export function ScheduleButtons() {
  const t = useT();
  const { show } = usePage();
  const { all } = useScheduling();
  const mayOrder = useMayOrder();
  const rush = t('schedulePreview.action.rush');
  return (
    <ActionButtons
      actions={[
        { ...all, primary: true },
        mayOrder && { label: rush, run: () => show(<NewOrderDialog title={rush} like={{ priority: 'urgent' }} />) },
        {
          label: t('schedulePreview.question.title'),
          permission: schedule.preview,
          run: () => show(<QuestionDialog />),
        },
      ]}
    />
  );
}
