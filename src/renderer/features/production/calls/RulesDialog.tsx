import { Select } from 'antd';
import type { Received } from '@shared/core/api/route';
import { callKinds, callRules } from '@shared/production/calls';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './calls.css';

type Stored = Received<typeof callRules.get>;
type Rule = Stored['rules'][number];

interface TableProps {
  roles: Stored['roles'];
  value?: Rule[];
  onChange?: (rules: Rule[]) => void;
}

function RuleTable({ roles, value = [], onChange }: TableProps) {
  const t = useT();
  const options = roles.map(({ id, name, people, mayAnswer }) => ({
    value: id,
    label: t(mayAnswer ? 'call.rules.role' : 'call.rules.cannotAnswer', { name, people }),
    disabled: !mayAnswer,
  }));
  const change = ({ kind }: Rule, edit: Partial<Rule>) =>
    onChange?.(value.map((rule) => (rule.kind === kind ? { ...rule, ...edit } : rule)));
  const labelOf = ({ kind }: Rule, field: keyof Rule) => `${t(callKinds.label(kind))}: ${t.field('call', field)}`;
  const chooser = (rule: Rule, field: 'roleIds' | 'higherRoleIds') => (
    <Select
      mode="multiple"
      showSearch={false}
      aria-label={labelOf(rule, field)}
      // A role that has lost the right can still be taken out.
      options={options.map((option) => (rule[field].includes(option.value) ? { ...option, disabled: false } : option))}
      value={rule[field]}
      onChange={(ids: number[]) => change(rule, { [field]: ids })}
    />
  );

  return (
    <table className="call-rules">
      <thead>
        <tr>
          {(['kind', 'roleIds', 'minutes', 'higherRoleIds'] as const).map((field) => (
            <th key={field}>{t.field('call', field)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {value.map((rule) => (
          <tr key={rule.kind}>
            <td>
              <StatusTag choices={callKinds} value={rule.kind} />
            </td>
            <td>{chooser(rule, 'roleIds')}</td>
            <td>
              <NumberInput
                aria-label={labelOf(rule, 'minutes')}
                min={1}
                value={rule.minutes}
                onChange={(minutes) => change(rule, { minutes: minutes as number })}
              />
            </td>
            <td>{chooser(rule, 'higherRoleIds')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RulesDialog({ rules, roles }: Stored) {
  const t = useT();
  return (
    <DialogForm
      route={callRules.save}
      title={t('call.field.rules')}
      width={860}
      lead={t('call.rules.lead')}
      initial={{ rules }}
      fields={(field) => [field.custom('rules', <RuleTable roles={roles} />, { wide: true, label: '' })]}
    />
  );
}
