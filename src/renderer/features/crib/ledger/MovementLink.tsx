import { type ReactNode } from 'react';
import { movements } from '@shared/crib/movements';
import { onDemand } from '@renderer/kit/on-demand';
import { DrawerLink } from '@renderer/kit/Drawer';

const MovementDrawer = onDemand(() => import('./MovementDrawer'));

export const MovementLink = ({ id, children }: { id: number; children: ReactNode }) => (
  <DrawerLink permission={movements.get.permission} drawer={<MovementDrawer id={id} />}>
    {children}
  </DrawerLink>
);
