import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

export function OnlineTag({ online }: { online: boolean }) {
  const t = useT();
  return (
    <ColourTag colour={online ? 'green' : 'default'}>{t(online ? 'cabinet.online' : 'cabinet.offline')}</ColourTag>
  );
}
