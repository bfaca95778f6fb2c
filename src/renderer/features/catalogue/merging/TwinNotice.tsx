import { Alert, Checkbox } from 'antd';
import { lookAlikes } from '@shared/catalogue/merging';
import type { Sent } from '@shared/core/api/route';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';

interface Props {
  typed: Sent<typeof lookAlikes.twins>;
  /** Whether the user has said that it is another product. */
  value?: boolean;
  onChange?: (isAnother: boolean) => void;
}

/** In the product form: names the product that is being typed a second time. It is empty while there is none. */
export function TwinNotice({ typed: { id, productName, specification, brandName }, value, onChange }: Props) {
  const t = useT();
  const options = { enabled: !!productName, quiet: true, keepPrevious: true, debounceKey: 'twins' };
  const { data: twins = [] } = useRead(lookAlikes.twins, { id, productName, specification, brandName }, options);
  const list = twins.map(({ name, materialCode }) => `${materialCode} ${name}`).join(t('common.separator'));
  return (
    <div className="twin-field">
      {productName && twins.length > 0 ? (
        <Alert
          type="warning"
          showIcon
          title={t('merge.exists', { list })}
          action={
            <Checkbox checked={value} onChange={({ target }) => onChange?.(target.checked)}>
              {t('merge.isAnother')}
            </Checkbox>
          }
        />
      ) : null}
    </div>
  );
}
