import { WarningOutlined } from '@ant-design/icons';
import { Radio } from 'antd';
import { useT } from '../../state/i18n';
import './cells.css';

interface Props<Value> {
  /** Names the group for a screen reader. */
  label: string;
  radioList: readonly { value: Value; label: string }[] | null | undefined;
  value: Value | null | undefined;
  /** Without it the choice is only shown. */
  onChange?: (value: Value) => void;
}

/** One choice among a row's own options. */
export function RadioCell<Value extends string | number>({ label, radioList, value, onChange }: Props<Value>) {
  const t = useT();
  if (!radioList?.length)
    return (
      <span className="cell-warning">
        <WarningOutlined aria-hidden /> {t('kit.noRadioList')}
      </span>
    );
  return (
    <Radio.Group
      aria-label={label}
      style={{ whiteSpace: 'normal' }}
      options={[...radioList]}
      value={value}
      disabled={!onChange}
      onChange={({ target }) => onChange?.(target.value as Value)}
    />
  );
}
