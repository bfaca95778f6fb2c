import { Alert } from 'antd';
import { useParams } from 'react-router-dom';
import { checkInput } from '@shared/core/api/check-input';
import { apiBase, type Received, type Sent } from '@shared/core/api/route';
import { numberRules, numberSegments, resetPeriods, segmentKinds } from '@shared/system/numbering';
import { useRead } from '@renderer/api/queries';
import { addAction, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { Failure, Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './settings.css';

type Draft = Sent<typeof numberSegments.preview>;

/** The next number if the segment being typed were saved, or why it could not be. */
function DraftPreview({ id, draft }: { id?: string; draft: Partial<Draft> }) {
  const complete = checkInput(numberSegments.preview, draft, useAccount().factory, useT()).ok;
  const { data, error } = useRead(numberSegments.preview, draft as Draft, {
    enabled: complete,
    quiet: true,
    keepPrevious: true,
  });
  const problem = complete ? error?.message : undefined;
  return (
    <output id={id} className={problem ? 'next-number-problem' : 'next-number'}>
      {problem ?? (complete ? data : '-')}
    </output>
  );
}

type Rule = Received<typeof numberRules.get>;
type Segment = Received<typeof numberSegments.get>;

const dateFormats = ['yy', 'yyyy', 'yyMM', 'yyyyMM', 'yyMMdd', 'yyyyMMdd'];

function Subject({ name, ruleKey, builtIn, nextNumber }: Rule) {
  const t = useT();
  const { method, path } = numberRules.assign;
  return (
    <Panel className="settings-subject">
      <h2>{name}</h2>
      <span className="muted">{t('numbering.field.nextNumber')}</span>
      <span className="next-number">{nextNumber}</span>
      <p className="muted">
        {t(builtIn ? 'numbering.builtInUse' : 'numbering.addedUse')}{' '}
        {!builtIn && <code>{`${method} ${apiBase}${path} ${JSON.stringify({ ruleKey })}`}</code>}
      </p>
    </Panel>
  );
}

function Segments({ rule }: { rule: Rule }) {
  const t = useT();
  const { show } = usePage();
  const { add, edit, remove } = numberSegments;

  const fields: ResourceFields<typeof numberSegments> = (t) => (field, draft) => {
    const { kind, id } = draft;
    // A rule's one serial is there from the start, and stays.
    const kinds = segmentKinds.values.filter((one) =>
      kind === 'serial' ? one === 'serial' : one !== 'serial' && (one !== 'input' || !rule.builtIn),
    );
    return [
      field.choice('kind', segmentKinds, { wide: true, only: kinds }),
      kind === 'text' && field.text('value', { label: t('numberSegment.text'), required: true }),
      kind === 'date' &&
        field.custom('value', <SuggestInput suggestions={dateFormats.map((value) => ({ value, label: value }))} />, {
          label: t('numberSegment.dateFormat'),
          hint: t('numberSegment.dateHint'),
          required: true,
        }),
      kind === 'input' &&
        field.number('width', { label: t('numberSegment.inputLength'), hint: t('numberSegment.inputHint') }),
      kind === 'serial' &&
        field.number('width', { label: t('numberSegment.digits'), hint: t('numberSegment.digitsHint') }),
      kind === 'serial' && field.number('start', { hint: t('numberSegment.startHint') }),
      kind === 'serial' && field.number('step'),
      kind === 'serial' && field.choice('reset', resetPeriods),
      field.number('sort', { hint: id ? undefined : t('numberSegment.sortHint') }),
      field.custom('ruleId', <DraftPreview draft={draft} />, {
        label: t('numbering.field.nextNumber'),
        wide: true,
        required: false,
      }),
    ];
  };
  const form = (initial: object, editing?: boolean) => () =>
    show(<ResourceForm resource={numberSegments} fields={fields} initial={initial} editing={editing} />);

  function rowActions(segment: Segment): MaybeAction[] {
    const name = segment.value || t(segmentKinds.label(segment.kind));
    return [
      editAction(t, edit, form(segment, true)),
      segment.kind !== 'serial' && removeAction(t, remove, segment.id, name),
    ];
  }

  const adding = addAction(t, add, form({ ruleId: rule.id, kind: 'text', width: 4 }));
  return (
    <>
      <Subject {...rule} />
      {rule.overlaps && (
        <Alert type="warning" showIcon title={t('numbering.overlapWarning', { names: rule.overlaps })} />
      )}
      <ListPage
        source={numberSegments.list}
        exportRoute={numberSegments.export}
        fixed={{ ruleId: rule.id }}
        actions={[adding]}
        rowActions={rowActions}
      />
    </>
  );
}

export default function NumberSegmentsPage() {
  const t = useT();
  const id = Number(useParams().id);
  // The list, since reading the rule by its id would take a permission that opening this page does not.
  const query = useRead(numberRules.list, { id }, { quiet: true });
  return (
    <Loaded query={query}>
      {({ rows }) => {
        const rule = rows.find((candidate) => candidate.id === id);
        return rule ? (
          <Segments rule={rule} />
        ) : (
          <Failure message={t('common.error.notFound')} onRetry={() => query.refetch()} />
        );
      }}
    </Loaded>
  );
}
