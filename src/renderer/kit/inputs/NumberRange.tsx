import { Form, Space } from 'antd';
import { boundsOf } from '@shared/core/api/columns';
import { useT } from '../../state/i18n';
import { NumberInput } from './NumberInput';

/** The two ends of a number's range, as fields of the search form. Either may stay empty. */
export function NumberRange({ name, title }: { name: string; title: string }) {
  const t = useT();
  const ends = [t('kit.atLeast'), t('kit.atMost')];
  return (
    <Space.Compact block>
      {boundsOf(name).map((bound, index) => (
        <Form.Item key={bound} name={bound} noStyle>
          <NumberInput placeholder={ends[index]} aria-label={`${title} ${ends[index]}`} />
        </Form.Item>
      ))}
    </Space.Compact>
  );
}
