import type { ReactNode } from 'react';
import type { AlarmKind } from '@shared/alarms/alarm-flow';
import type { AlarmRow } from '@shared/alarms/alarms';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';

const slotGrid = ({ cabinetId, slotId }: AlarmRow): LinkTarget => ({ to: 'slots', filters: { cabinetId, slotId } });
const cabinet = ({ objectName }: AlarmRow): LinkTarget => ({ to: 'cabinets', filters: { name: objectName } });
const backups = (): LinkTarget => ({ to: 'backups' });

/** The page where each kind is put right. */
const targets: Record<AlarmKind, (alarm: AlarmRow) => LinkTarget> = {
  lowStock: slotGrid,
  wrongFill: slotGrid,
  returnFull: ({ cabinetId }) => ({ to: 'returns', filters: { cabinetId } }),
  cabinetOffline: cabinet,
  cabinetFault: cabinet,
  toolOverdue: ({ ownerId, productId }) => ({ to: 'holdings', filters: { holderId: ownerId, productId } }),
  auditFailed: ({ productId }) => ({ to: 'approvals', filters: { productId } }),
  discrepancy: ({ cabinetId }) => ({ to: cabinetId ? 'discrepancies' : 'stockCheck' }),
  channelSecret: () => ({ to: 'messages' }),
  codeClash: () => ({ to: 'numbering', filters: { view: 'clashes' }, permission: 'system:scanCode:list' }),
  backupFailed: backups,
  noSecondBackup: backups,
  dataNotLocal: backups,
};

export const ObjectLink = ({ alarm, children }: { alarm: AlarmRow; children: ReactNode }) => (
  <PageLink {...targets[alarm.kind](alarm)}>{children}</PageLink>
);
