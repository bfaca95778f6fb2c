import { savedViews } from '@shared/system/saved-views';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

/** The two ways in which the supervisor looks at tool cost every month. */
export async function* saveViews(stage: Stage): Story {
  const save = (name: string, search: string) =>
    stage.call(stage.accounts.supervisor, savedViews.add, { page: '/reports/cost', name, search });

  yield daysAgo(stage, 20, 9);
  await save('上月各机台', 'by=machine&dates=lastMonth');
  await save('本月各刀具', 'by=product&dates=thisMonth');
}
