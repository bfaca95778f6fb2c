import { useCallback, useState } from 'react';
import { countStatuses } from '@shared/crib/count-flow';
import { counts, type Count } from '@shared/crib/counts';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose, useUnsaved } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { downloadAndSave } from '@renderer/kit/save-file';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useConfirm } from '@renderer/kit/use-confirm';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import { useCountActions } from './count-actions';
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
  const [unsaved, setUnsaved] = useState(0);
  const holdUnsaved = useCallback(() => {
    setUnsaved((held) => held + 1);
    return () => setUnsaved((held) => held - 1);
  }, []);
  useUnsaved(unsaved > 0);

  const count = query.data;
  const { addLine, print, submit, cancel } = count ? actionsOf(count) : {};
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
    submit && { ...submit, disabled: submit.disabled || unsaved > 0 },
  ];
  const discard = { title: t('kit.discardQuestion'), okText: t('kit.discard'), cancelText: t('kit.keepEditing') };

  return (
    <Drawer
      size={1100}
      title={count ? `${count.code} · ${count.placeName}` : t('count.sheet')}
      extra={<ActionButtons actions={actions} />}
      onClose={() => (unsaved > 0 ? confirm({ ...discard, onOk: close }) : close())}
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
                <PageLink to={cribLinks.approvals} filters={{ countCode: loaded.code, status: 'unapproved' }}>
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
