import { lazy, type ComponentType } from 'react';
import type { MessageKey } from '@shared/core/i18n/messages';
import type { Permission } from '@shared/core/permissions';
import { loadTexts } from '../api/texts';
import { callPermissions } from '../calls/open-calls';
import { HomeScreen, MyJobsScreen } from '../job/HomeScreen';
import { JobScreen } from '../job/JobScreen';
import { MachineScreen } from '../job/MachineScreen';
import { ReportScreen } from '../job/ReportScreen';
import type { IconName } from '../kit/Icon';
import { UnsentScreen } from '../offline/UnsentScreen';

interface Entry {
  label: MessageKey;
  icon: IconName;
  /** It is offered to those who hold this, or one of these. */
  permission?: Permission | readonly Permission[];
}

export interface TerminalScreen {
  /** Under /terminal. */
  path: string;
  Component: ComponentType;
  /** Its place in the bottom bar, which has room for five. The bar shows only on the screens that it lists. */
  tab?: Entry;
  /** Its row on the "Me" screen. */
  row?: Entry;
}

/** A screen that is fetched when it is first opened, with the files of `locales` that it needs besides the terminal's. */
const onDemand = (load: () => Promise<{ default: ComponentType }>, ...texts: string[]) =>
  lazy(async () => (await Promise.all([load(), loadTexts(texts)]))[0]);

export const screens: TerminalScreen[] = [
  // Jobs
  {
    path: '/',
    Component: HomeScreen,
    tab: { label: 'terminalJob.title', icon: 'job', permission: 'production:output:report' },
  },
  { path: '/jobs', Component: MyJobsScreen },
  { path: '/job/:id', Component: JobScreen },
  { path: '/job/:id/report', Component: ReportScreen },
  { path: '/machine/:id', Component: MachineScreen },
  { path: '/machine/:id/stop', Component: onDemand(() => import('../job/StopScreen')) },
  { path: '/order/:id', Component: onDemand(() => import('../job/OrderScreen')) },
  { path: '/scan', Component: onDemand(() => import('../job/ScanScreen')) },
  {
    path: '/output',
    Component: onDemand(() => import('../job/OwnOutputScreen')),
    row: { label: 'ownOutput.title', icon: 'chart', permission: 'production:output:report' },
  },
  { path: '/output/:id', Component: onDemand(() => import('../job/CorrectScreen')) },

  // Tools and first pieces
  {
    path: '/checks',
    Component: onDemand(() => import('../bench/ChecksScreen'), 'production'),
    tab: { label: 'bench.checks.title', icon: 'gauge', permission: 'production:addQuality:firstPiece' },
  },
  { path: '/checks/:stepId/:machineId', Component: onDemand(() => import('../bench/CheckScreen'), 'production') },
  { path: '/first-piece/:planId', Component: onDemand(() => import('../bench/FirstPieceScreen'), 'production') },
  { path: '/drawing/:orderId/:stepId', Component: onDemand(() => import('../bench/Drawing'), 'production') },
  { path: '/tool-list/:planId', Component: onDemand(() => import('../bench/ToolListScreen')) },
  {
    path: '/tools',
    Component: onDemand(() => import('../bench/FindToolScreen')),
    tab: { label: 'bench.find.title', icon: 'tool', permission: 'cutter:counter:view' },
  },
  { path: '/find-tool', Component: onDemand(() => import('../bench/FindToolScreen')) },
  { path: '/tool/:productId', Component: onDemand(() => import('../bench/ToolScreen'), 'stock', 'crib') },

  // Calls
  {
    path: '/calls',
    Component: onDemand(() => import('../calls/CallsScreen')),
    tab: { label: 'help.tab', icon: 'bell', permission: callPermissions },
  },
  { path: '/call', Component: onDemand(() => import('../calls/MachineChoice')) },
  { path: '/call/:machineId', Component: onDemand(() => import('../calls/CallScreen')) },

  // Reports that wait for the network
  { path: '/unsent', Component: UnsentScreen },
  { path: '/unsent/:key', Component: onDemand(() => import('../job/RefusedReportScreen')) },

  // The person
  { path: '/language', Component: onDemand(() => import('./LanguageScreen')) },
];
