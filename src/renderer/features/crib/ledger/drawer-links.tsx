import type { ReactNode } from 'react';
import { movements } from '@shared/crib/movements';
import { records } from '@shared/crib/records';
import { DrawerLink } from '@renderer/kit/Drawer';
import { onDemand } from '@renderer/kit/on-demand';

const MovementDrawer = onDemand(() => import('./MovementDrawer'));

export const MovementLink = ({ id, children }: { id: number; children: ReactNode }) => (
  <DrawerLink permission={movements.get.permission} drawer={<MovementDrawer id={id} />}>
    {children}
  </DrawerLink>
);

export const RecordDrawer = onDemand(() => import('./RecordDrawer'));

/** A tool's code, which opens its record for those who may see it. */
export const ToolLink = ({ code }: { code: string | null }) =>
  code ? (
    <DrawerLink permission={records.get.permission} drawer={<RecordDrawer code={code} />}>
      {code}
    </DrawerLink>
  ) : (
    <span className="muted">-</span>
  );

/** A movement's time, which opens it. */
export const timeCell = ({ id, occurredAt }: { id: number; occurredAt: string }) => (
  <MovementLink id={id}>{occurredAt.slice(0, 16)}</MovementLink>
);
