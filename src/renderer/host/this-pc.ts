import { create } from 'zustand';
import { thisPcHash, thisPcPath } from '@shared/system/desktop/this-pc';

/** Whether the "This PC" drawer is open, and whether the present screen has one. */
export const useThisPcDrawer = create(() => ({ open: location.hash === thisPcHash, mounted: false }));

export function showThisPc() {
  useThisPcDrawer.setState({ open: true });
  if (useThisPcDrawer.getState().mounted) return;
  // Before sign-in the drawer is on the connect page. The router follows `popstate`.
  history.pushState(null, '', thisPcPath);
  dispatchEvent(new PopStateEvent('popstate'));
}
