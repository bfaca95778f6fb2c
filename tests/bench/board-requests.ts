import { overview } from '@shared/boards/overview';
import { wall } from '@shared/boards/wall';
import { dashboard } from '@shared/boards/dashboard';
import { statistics } from '@shared/boards/statistics';
import { toolBoard } from '@shared/stock/tool-board';
import { reminderTotals } from '@shared/production/reminders';
import type { Client } from '../support/client';
import { timed } from './figures';
import { daysBefore } from './list-requests';

const lastThirtyDays = { beginTime: daysBefore(29), endTime: daysBefore(0) };

/** What each asks for, all at once, as it opens. */
export const boards = {
  Dashboard: [[dashboard], [statistics, lastThirtyDays]],
  'Tool board': [[toolBoard.list], [toolBoard.totals]],
  'Wall screen': [[wall]],
  'Reminder totals': [[reminderTotals]],
  'Factory overview': Object.values(overview).map((route) => [route]),
};

export const timeBoard = (client: Client, calls) =>
  timed(() => Promise.all(calls.map(([route, input]) => client.call(route, input))));
