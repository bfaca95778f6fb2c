import { useNavigate } from 'react-router-dom';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Received } from '@shared/core/api/route';
import { numberRules } from '@shared/system/numbering';
import { codeClashes, type CodeKind } from '@shared/system/scan-codes';
import { addAction, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

type Clash = ReceivedRow<typeof codeClashes.list>;

/** Where each code is changed. A bin's, a tool's and an order's never are. */
const editors: Record<CodeKind, ((clash: Clash) => LinkTarget) | null> = {
  badge: ({ code }) => ({ to: 'users', filters: { badge: code } }),
  signInName: ({ code }) => ({ to: 'users', filters: { userName: code } }),
  material: ({ code }) => ({ to: 'products', filters: { materialCode: code } }),
  barcode: ({ name }) => ({ to: 'products', filters: { keyword: name } }),
  machine: ({ code }) => ({ to: 'machines', filters: { code } }),
  slot: ({ name }) => ({ to: 'cabinets', filters: { name } }),
  bin: null,
  tool: null,
  order: null,
};

function CodeClashes() {
  const t = useT();
  return (
    <ListPage
      source={codeClashes.list}
      exportRoute={codeClashes.export}
      cells={{
        name(clash) {
          const editor = editors[clash.kind];
          return editor ? <PageLink {...editor(clash)}>{clash.name}</PageLink> : clash.name;
        },
      }}
      note={t('scanCode.note')}
      emptyHint={t('scanCode.empty')}
    />
  );
}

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
    return [
      { label: t('numbering.segments'), run: () => navigate(`/code/detl/${id}`) },
      editAction(t, edit, form(rule)),
      !builtIn && removeAction(t, remove, id, name),
    ];
  }

  return (
    <ListPage
      source={numberRules.list}
      exportRoute={numberRules.export}
      actions={[addAction(t, add, form())]}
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
