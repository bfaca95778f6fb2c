import { Flex } from 'antd';
import { useT } from '../../state/i18n';
import { TimeSelect } from './TimeSelect';

type Times = [start: string | null, end: string | null];

interface Props {
  id?: string;
  value?: Times | null;
  onChange?: (value: Times | null) => void;
  /** In minutes. */
  step?: number;
  disabled?: boolean;
}

/** Two times of day. No end before the start is offered; a start moved past the end is left for the contract to refuse. */
export function TimeRange({ id, value, onChange, ...both }: Props) {
  const t = useT();
  const [start, end] = value ?? [null, null];
  const change = (times: Times) => onChange?.(times.some(Boolean) ? times : null);
  return (
    <Flex align="center" gap={8}>
      <TimeSelect
        {...both}
        id={id}
        aria-label={t('kit.rangeStart')}
        placeholder={t('kit.rangeStart')}
        value={start}
        onChange={(time) => change([time, end])}
      />
      <span aria-hidden>–</span>
      <TimeSelect
        {...both}
        aria-label={t('kit.rangeEnd')}
        placeholder={t('kit.rangeEnd')}
        earliest={start}
        value={end}
        onChange={(time) => change([start, time])}
      />
    </Flex>
  );
}
