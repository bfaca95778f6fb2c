import type { ReceivedRow } from '@shared/core/api/list';
import { inLanguage } from '@shared/core/i18n/languages';
import type { menus } from '@shared/system/menus';
import { createElement } from 'react';
import { iconNamed } from '@renderer/kit/icons';
import { useLanguage } from '@renderer/state/i18n';

export type MenuRow = ReceivedRow<typeof menus.list>;

export function useMenuName() {
  const language = useLanguage((state) => state.language);
  return (entry: MenuRow) => inLanguage(language, entry.menuName, entry.menuNameTw, entry.menuNameEn);
}

/** An icon of "#" means none. */
export const WithIcon = ({ icon, text }: { icon?: string | null; text: string }) => (
  <span title={text}>
    {icon && icon !== '#' && createElement(iconNamed(icon), { 'aria-hidden': true, style: { marginInlineEnd: 6 } })}
    {text}
  </span>
);
