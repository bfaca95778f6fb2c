import { SyncOutlined } from '@ant-design/icons';
import { AutoComplete, Input, InputNumber, Radio, Select } from 'antd';
import type { Received } from '@shared/core/api/route';
import { configuration, valueTypes } from '@shared/system/configuration';
import type { ValueType } from '@shared/system/parameters';
import { addAction, command, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import './settings.css';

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
function ValueInput({ type, onChange, ...control }: Props) {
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

type Parameter = Received<typeof configuration.get>;

function BuiltInForm({ parameter }: { parameter: Parameter }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={configuration.edit}
      title={parameter.configName}
      lead={parameter.remark}
      initial={parameter}
      fields={(field) => [field.custom('configValue', <ValueInput type={parameter.valueType} />)]}
      success={() => t('kit.edited')}
    />
  );
}

export default function ParametersPage() {
  const t = useT();
  const hasTypes = useBackend().takes(configuration.edit, 'valueType');
  const { show } = usePage();
  const { add, edit, remove, clearCache } = configuration;

  const fields: ResourceFields<typeof configuration> =
    (t) =>
    (field, { valueType }) => [
      field.text('configName'),
      field.text('configKey', { hint: t('parameter.keyHint') }),
      field.choice('valueType', valueTypes),
      field.custom('configValue', <ValueInput type={valueType ?? 'text'} />),
      field.note('remark'),
    ];
  const form = (initial: object, editing?: boolean) => (
    <ResourceForm resource={configuration} fields={fields} initial={initial} editing={editing} />
  );

  function worded({ valueType }: Parameter, value: string | null) {
    if (valueType === 'flag') return t(value === 'true' ? 'parameter.on' : 'parameter.off');
    return value || t('parameter.unset');
  }

  function rowActions(parameter: Parameter): MaybeAction[] {
    const { configId, configName: name, configValue, defaultValue } = parameter;
    const builtIn = parameter.configType === 'Y';
    const editor = builtIn && hasTypes ? <BuiltInForm parameter={parameter} /> : form(parameter, true);
    return [
      editAction(t, edit, () => show(editor)),
      typeof defaultValue === 'string' &&
        defaultValue !== configValue &&
        command(
          t('parameter.reset'),
          edit,
          { ...parameter, configValue: defaultValue },
          { confirm: t('parameter.resetQuestion', { name, value: worded(parameter, defaultValue) }) },
        ),
      !builtIn && removeAction(t, remove, configId, name),
    ];
  }

  const adding = addAction(t, add, () => show(form({ valueType: 'text' })));
  return (
    <ListPage
      source={configuration.list}
      exportRoute={configuration.export}
      actions={[adding, command(t('parameter.clearCache'), clearCache, {}, { icon: <SyncOutlined /> })]}
      rowActions={rowActions}
      cells={{
        configValue: (parameter) => (
          <span className={parameter.configValue ? undefined : 'muted'} title={parameter.configValue}>
            {worded(parameter, parameter.configValue)}
          </span>
        ),
        remark: ({ remark }) => <div className="parameter-description">{remark}</div>,
      }}
      note={t('parameter.note')}
    />
  );
}
