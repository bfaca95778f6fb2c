import { Button } from 'antd';
import type { ReactNode } from 'react';
import type { Access } from '@shared/core/api/route';
import { usePage } from './page-context';
import { useCan } from '../state/account';

interface Props {
  permission: Access;
  drawer: ReactNode;
  children: ReactNode;
}

const inline = { height: 'auto', padding: 0, border: 0, font: 'inherit', userSelect: 'text' } as const;

/** Text that opens a drawer. Those who may not see the drawer get plain text. */
export function DrawerLink({ permission, drawer, children }: Props) {
  const { show } = usePage();
  return useCan()(permission) ? (
    <Button type="link" style={inline} onClick={() => show(drawer)}>
      {children}
    </Button>
  ) : (
    <>{children}</>
  );
}
