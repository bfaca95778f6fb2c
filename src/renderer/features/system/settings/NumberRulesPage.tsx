import { PlusOutlined } from '@ant-design/icons';
import { useNavigate } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import { numberRules } from '@shared/system/numbering';
import { codeClashes } from '@shared/system/scan-codes';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag } from '@renderer/kit/StatusTag';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { CodeClashes } from './CodeClashes';

type Rule = Received<typeof numberRules.get>;

const fieldsOf =
  (builtIn?: boolean): ResourceFields<typeof numberRules> =>
  (t) =>
  (field) => [
    field.text('name', { disabled: builtIn }),
    field.text('ruleKey', { disabled: builtIn, hint: builtIn ? undefined : t('numbering.keyHint') }),
    field.note('remark'),
  ];

function Rules() {
  const t = useT();
  const navigate = useNavigate();
  const { show } = usePage();
  const { add, edit, remove } = numberRules;
  const form = (rule?: Rule) => () =>
    show(
      <ResourceForm resource={numberRules} fields={fieldsOf(rule?.builtIn)} initial={rule ?? {}} editing={!!rule} />,
    );

  function rowActions(rule: Rule): MaybeAction[] {
    const { id, name, builtIn } = rule;
    const removal = { danger: true, confirm: t('kit.deleteQuestion', { name }), success: t('kit.deleted') };
    return [
      { label: t('numbering.segments'), run: () => navigate(`/code/detl/${id}`) },
      { label: t('action.edit'), permission: edit.permission, run: form(rule) },
      !builtIn && command(t('action.remove'), remove, { ids: [id] }, removal),
    ];
  }

  return (
    <ListPage
      source={numberRules.list}
      exportRoute={numberRules.export}
      actions={[
        { label: t('action.add'), icon: <PlusOutlined />, primary: true, permission: add.permission, run: form() },
      ]}
      rowActions={rowActions}
      cells={{
        nextNumber: ({ nextNumber, overlaps }) =>
          overlaps ? (
            <span title={t('numbering.overlapWarning', { names: overlaps })}>
              {nextNumber} <ColourTag colour="orange">{t('numbering.overlapTag')}</ColourTag>
            </span>
          ) : (
            nextNumber
          ),
      }}
      note={t('numbering.note')}
    />
  );
}

export default function NumberRulesPage() {
  const t = useT();
  const can = useCan();
  if (!can(codeClashes.list)) return <Rules />;
  return (
    <Views
      views={[
        { name: 'rules', label: t('numbering.title'), content: <Rules /> },
        { name: 'clashes', label: <QueueLabel source={codeClashes.list} />, content: <CodeClashes /> },
      ]}
    />
  );
}
