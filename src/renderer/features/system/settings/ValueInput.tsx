import { AutoComplete, Input, InputNumber, Radio, Select } from 'antd';
import type { ValueType } from '@shared/system/parameters';
import { useT } from '@renderer/state/i18n';

interface Props {
  type: ValueType;
  id?: string;
  value?: string;
  onChange?: (value: string) => void;
}

/** Before 15.4, Safari cannot list the zones. There the name is typed, and the server checks it. */
const listsZones = 'supportedValuesOf' in Intl;
const known = listsZones ? Intl.supportedValuesOf('timeZone') : [new Intl.DateTimeFormat().resolvedOptions().timeZone];
const zones = [...new Set(['UTC', ...known])].map((zone) => ({ value: zone }));

/** The control that suits a parameter's type. Whatever the type, the value is text. */
export function ValueInput({ type, onChange, ...control }: Props) {
  const t = useT();
  if (type === 'timeZone' && !listsZones) return <AutoComplete {...control} options={zones} onChange={onChange} />;
  if (type === 'timeZone') return <Select {...control} showSearch options={zones} onChange={onChange} />;
  if (type === 'number')
    return (
      <InputNumber {...control} stringMode style={{ width: '100%' }} onChange={(text) => onChange?.(text ?? '')} />
    );
  if (type === 'flag') {
    const options = [
      { value: 'true', label: t('parameter.on') },
      { value: 'false', label: t('parameter.off') },
    ];
    return <Radio.Group {...control} options={options} onChange={({ target }) => onChange?.(String(target.value))} />;
  }
  return (
    <Input
      {...control}
      autoComplete="off"
      spellCheck={false}
      inputMode={type === 'address' ? 'url' : 'text'}
      style={type === 'pattern' ? { fontFamily: 'monospace' } : undefined}
      onChange={({ target }) => onChange?.(target.value)}
    />
  );
}
