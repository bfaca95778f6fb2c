import { Flex } from 'antd';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

export function OnlineTag({ online, faulty, faults }: { online: boolean; faulty?: boolean; faults?: string }) {
  const t = useT();
  return (
    <Flex gap={4} title={faults}>
      <ColourTag colour={online ? 'green' : 'default'}>{t(online ? 'cabinet.online' : 'cabinet.offline')}</ColourTag>
      {faulty && <ColourTag colour="red">{t('cabinet.fault')}</ColourTag>}
    </Flex>
  );
}
