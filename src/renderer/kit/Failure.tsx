import { ExclamationCircleOutlined } from '@ant-design/icons';
import { Button, Flex } from 'antd';
import { useT } from '../state/i18n';

interface Props {
  message: string;
  onRetry: () => unknown;
  retryLabel?: string;
}

/** Stands where something could not be shown, with the cause and a way to try again. */
export function Failure({ message, onRetry, retryLabel }: Props) {
  const t = useT();
  return (
    <Flex role="alert" vertical align="center" gap={12} style={{ padding: 40, color: 'var(--ink)' }}>
      <ExclamationCircleOutlined aria-hidden style={{ fontSize: 36, color: '#d46b08' }} />
      <span>{message}</span>
      <Button onClick={onRetry}>{retryLabel ?? t('common.retry')}</Button>
    </Flex>
  );
}
