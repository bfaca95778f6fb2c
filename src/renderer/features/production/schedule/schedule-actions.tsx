import { ThunderboltOutlined } from '@ant-design/icons';
import { App, Button, type MessageArgsProps } from 'antd';
import { schedule, type Scenario } from '@shared/production/schedule';
import type { Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { SchedulePreview } from './SchedulePreview';
import { fetchPreview } from './use-preview';

/** The ways into a preview. */
export function useScheduling() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const maySchedule = useCan()(schedule.preview);
  const previewing = (label: string, scenario: Scenario): Action => ({
    label,
    permission: schedule.preview,
    run: () => show(<SchedulePreview scenario={scenario} />),
  });
  const orders = (orderIds: number[]) => previewing(t('schedulePreview.action.schedule'), { orderIds });

  return {
    maySchedule,
    orders,
    all: { ...previewing(t('schedulePreview.title.all'), {}), icon: <ThunderboltOutlined /> },
    again: (id: number) => previewing(t('schedulePreview.action.again'), { orderIds: [id], reach: 'push' }),
    /** From a form. A refusal is thrown before anything opens, so that the form shows it at its field. */
    async fromForm(scenario: Scenario, closeForm: () => void) {
      show(<SchedulePreview scenario={scenario} first={await fetchPreview(scenario)} onAccepted={closeForm} />);
    },
    /** A message that an order has been accepted, which stays long enough to take its next step from it. */
    offerFor(id: number, text: string): string | MessageArgsProps {
      if (!maySchedule) return text;
      const key = `schedule ${id}`;
      function take() {
        message.destroy(key);
        orders([id]).run();
      }
      const content = (
        <>
          {text}
          <Button type="link" size="small" onClick={take}>
            {t('schedulePreview.action.next')}
          </Button>
        </>
      );
      return { key, content, duration: 8 };
    },
  };
}
