import type { ReactNode } from 'react';
import type { AlarmKind } from '@shared/alarms/alarm-flow';
import type { AlarmRow } from '@shared/alarms/alarms';
import { PageLink, type LinkedPage } from '@renderer/kit/PageLink';
import { cribLinks } from '@renderer/features/crib/links';

type Target = { to: LinkedPage; filters?: Record<string, string | number | null> };

const slotGrid = ({ cabinetId, slotId }: AlarmRow) => ({ to: cribLinks.slots, filters: { cabinetId, slotId } });
const cabinet = ({ objectName }: AlarmRow) => ({ to: cribLinks.cabinets, filters: { name: objectName } });
const backups = (): Target => ({ to: { path: '/system/backup', permission: 'system:backup:view' } });

/** The page where each kind is put right. */
const targets: Record<AlarmKind, (alarm: AlarmRow) => Target> = {
  lowStock: slotGrid,
  wrongFill: slotGrid,
  returnFull: ({ cabinetId }) => ({ to: cribLinks.returns, filters: { cabinetId } }),
  cabinetOffline: cabinet,
  cabinetFault: cabinet,
  toolOverdue: ({ ownerId, productId }) => ({ to: cribLinks.holdings, filters: { holderId: ownerId, productId } }),
  auditFailed: ({ productId }) => ({ to: cribLinks.approvals, filters: { productId } }),
  discrepancy: ({ cabinetId }) => ({ to: cabinetId ? cribLinks.discrepancies : cribLinks.stockCheck }),
  channelSecret: () => ({ to: { path: '/system/messages', permission: 'cutter:recipient:list' } }),
  codeClash: () => ({
    to: { path: '/system/syscode', permission: 'system:scanCode:list' },
    filters: { view: 'clashes' },
  }),
  backupFailed: backups,
  noSecondBackup: backups,
  dataNotLocal: backups,
};

export const ObjectLink = ({ alarm, children }: { alarm: AlarmRow; children: ReactNode }) => (
  <PageLink {...targets[alarm.kind](alarm)}>{children}</PageLink>
);
