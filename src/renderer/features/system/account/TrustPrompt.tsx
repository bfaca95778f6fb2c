import { Alert, Button, Flex } from 'antd';
import type { Message } from '@shared/core/i18n/messages';
import { useT } from '@renderer/state/i18n';
import { Fingerprint } from '../desktop/Fingerprint';

/** Enter never answers it: the button is not the form's. */
export function TrustPrompt({ question, onTrust }: { question: Message; onTrust: () => unknown }) {
  const t = useT();
  const isFirst = question.key === 'network.trust.first';
  const fingerprint = question.params?.fingerprint;
  const description = (
    <Flex align="center" justify="space-between" gap={12} wrap>
      {typeof fingerprint === 'string' && <Fingerprint value={fingerprint} />}
      <Button type={isFirst ? 'primary' : 'default'} danger={!isFirst} onClick={onTrust}>
        {t(isFirst ? 'network.acceptFirst' : 'network.acceptChange')}
      </Button>
    </Flex>
  );
  return <Alert type={isFirst ? 'info' : 'error'} title={t(question.key, question.params)} description={description} />;
}
