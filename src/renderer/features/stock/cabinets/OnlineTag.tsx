import { Flex } from 'antd';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

interface Props {
  online: boolean;
  faulty?: boolean;
  faults?: string;
  plainRefused?: boolean;
}

export function OnlineTag({ online, faulty, faults, plainRefused }: Props) {
  const t = useT();
  if (plainRefused && !online)
    return (
      <Flex title={t('cabinet.plainRefusedHint')}>
        <ColourTag colour="red">{t('cabinet.plainRefused')}</ColourTag>
      </Flex>
    );
  return (
    <Flex gap={4} title={faults}>
      <ColourTag colour={online ? 'green' : 'default'}>{t(online ? 'cabinet.online' : 'cabinet.offline')}</ColourTag>
      {faulty && <ColourTag colour="red">{t('cabinet.fault')}</ColourTag>}
    </Flex>
  );
}
