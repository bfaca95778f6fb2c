import { records } from '@shared/crib/records';
import { onDemand } from '@renderer/kit/on-demand';
import { DrawerLink } from '@renderer/kit/Drawer';

const RecordDrawer = onDemand(() => import('./RecordDrawer'));

/** A tool's code, which opens its record for those who may see it. */
export const ToolLink = ({ code }: { code: string | null }) =>
  code ? (
    <DrawerLink permission={records.get.permission} drawer={<RecordDrawer code={code} />}>
      {code}
    </DrawerLink>
  ) : (
    <span className="muted">-</span>
  );
