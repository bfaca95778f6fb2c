import { PlusOutlined, SyncOutlined } from '@ant-design/icons';
import type { Received } from '@shared/core/api/route';
import { configuration, valueTypes } from '@shared/system/configuration';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { ValueInput } from './ValueInput';
import './settings.css';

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
    const removal = { danger: true, confirm: t('kit.deleteQuestion', { name }), success: t('kit.deleted') };
    return [
      { label: t('action.edit'), permission: edit.permission, run: () => show(editor) },
      typeof defaultValue === 'string' &&
        defaultValue !== configValue &&
        command(
          t('parameter.reset'),
          edit,
          { ...parameter, configValue: defaultValue },
          { confirm: t('parameter.resetQuestion', { name, value: worded(parameter, defaultValue) }) },
        ),
      !builtIn && command(t('action.remove'), remove, { ids: [configId] }, removal),
    ];
  }

  const adding = {
    label: t('action.add'),
    icon: <PlusOutlined />,
    primary: true,
    permission: add.permission,
    run: () => show(form({ valueType: 'text' })),
  };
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
