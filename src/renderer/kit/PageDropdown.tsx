import { Dropdown, type DropdownProps } from 'antd';
import { useState } from 'react';
import { useOnShowing } from '../state/showing';

/** A page's menu, opened by a click. It hangs outside the page, so it is closed rather than left on top of another tab. */
export function PageDropdown(props: DropdownProps) {
  const [open, setOpen] = useState(false);
  useOnShowing(() => setOpen(false));
  return <Dropdown trigger={['click']} open={open} onOpenChange={setOpen} destroyOnHidden {...props} />;
}
