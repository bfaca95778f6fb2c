import { countFlow, counts, countStatuses, type Count } from '@shared/crib/counts';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { downloadAndSave } from '@renderer/kit/save-file';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useConfirm } from '@renderer/kit/use-confirm';
import { feedback } from '@renderer/state/feedback';
import { useT } from '@renderer/state/i18n';
import { useCountActions } from './count-actions';
import { useTypedFigures } from './CountInput';
import { CountSheet } from './CountSheet';

function CountHistory({ count }: { count: Count }) {
  const t = useT();
  const steps = [
    { id: 'started', at: count.createdAt, who: count.creatorName, note: count.note },
    { id: 'submitted', at: count.submittedAt, who: count.submitterName },
    { id: count.status === 'cancelled' ? 'cancelled' : 'finished', at: count.closedAt, who: count.closerName },
  ] as const;
  return (
    <History
      entries={steps.flatMap(({ at, ...step }) => (at ? { ...step, at, what: t(`count.event.${step.id}`) } : []))}
    />
  );
}

/** One count: its sheet, which is typed into while it is open, and what has become of it. */
export function CountDrawer({ id }: { id: number }) {
  const t = useT();
  const close = useClose();
  const confirm = useConfirm();
  const actionsOf = useCountActions();
  const query = useRead(counts.get, { id });
  const { holdUnsaved, saveAll, unsaved } = useTypedFigures();

  async function send() {
    try {
      await submit(counts.submit, { id });
      feedback().message.success(t('common.done'));
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    }
  }

  // The question has to include the figure that was typed last.
  async function askToSubmit() {
    if (!(await saveAll())) return;
    const { lines, countedLines, shortage, surplus } = (await query.refetch({ throwOnError: true })).data as Count;
    confirm({
      title: shortage + surplus > 0 ? t('count.submitQuestion', { shortage, surplus }) : t('count.finishQuestion'),
      content: lines > countedLines && t('count.blanksStay', { blank: lines - countedLines }),
      onOk: send,
    });
  }

  const count = query.data;
  const { addLine, print, cancel } = count ? actionsOf(count) : {};
  const exporting = {
    label: t('action.export'),
    permission: counts.exportLines.permission,
    run: () => downloadAndSave(counts.exportLines, { countId: id }),
  };
  const actions = [
    addLine,
    print,
    exporting,
    cancel && { ...cancel, label: t('count.cancel') },
    count &&
      countFlow[count.status].submit && {
        label: t('action.submit'),
        permission: counts.submit.permission,
        primary: true,
        disabled: count.countedLines === 0 && !unsaved,
        run: askToSubmit,
      },
  ];
  const discard = { title: t('kit.discardQuestion'), okText: t('kit.discard'), cancelText: t('kit.keepEditing') };

  return (
    <Drawer
      size={1100}
      title={count ? `${count.code} · ${count.placeName}` : t('count.sheet')}
      extra={<ActionButtons actions={actions} />}
      onClose={async () => ((await saveAll()) ? close() : confirm({ ...discard, onOk: close }))}
    >
      <Loaded query={query}>
        {(loaded) => (
          <>
            <CountSheet count={loaded} holdUnsaved={holdUnsaved}>
              <StatusTag choices={countStatuses} value={loaded.status} />
              <span role="status">
                {t('count.progress', {
                  counted: loaded.countedLines,
                  lines: loaded.lines,
                  shortage: loaded.shortage,
                  surplus: loaded.surplus,
                })}
              </span>
              {loaded.waiting > 0 && (
                <PageLink to="approvals" filters={{ countCode: loaded.code, status: 'unapproved' }}>
                  {t('count.waiting', { waiting: loaded.waiting })}
                </PageLink>
              )}
            </CountSheet>
            <CountHistory count={loaded} />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
