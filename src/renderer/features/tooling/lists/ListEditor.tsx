import { Alert, App, Button } from 'antd';
import { useId, useState, type KeyboardEvent } from 'react';
import type { FieldErrors } from '@shared/core/api/check-input';
import type { Sent } from '@shared/core/api/route';
import { listProposals } from '@shared/tooling/proposal';
import { setupSheets, toolLists, type SetupSheet } from '@shared/tooling/tool-lists';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { useHolds } from '@renderer/kit/hold';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { useClose, usePage, useUnsaved } from '@renderer/kit/page-context';
import { useConfirm } from '@renderer/kit/use-confirm';
import { useFirstField } from '@renderer/kit/use-first-field';
import { useT } from '@renderer/state/i18n';
import { CopyDialog } from './CopyDialog';
import { draftOf, isBlank, withAdded, withBlank, type Draft, type LifeOf, type Operation } from './drafts';
import { LineGrid } from './LineGrid';
import { ProposalDialog } from './ProposalDialog';
import { partTitle, SetupSheetDialog } from './SetupSheet';
import './lists.css';

/** By the operation's id. */
type Lists = Record<number, Draft[]>;
type Lines = Sent<typeof toolLists.save>['lines'];

const filledLines = (operations: readonly Operation[], lists: Lists) =>
  operations.flatMap(({ id, sequence }) =>
    (lists[id] ?? []).filter((draft) => !isBlank(draft)).map((draft) => ({ ...draft, sequence })),
  );

const asSent = (lines: ReturnType<typeof filledLines>) =>
  lines.map(({ sequence, tNumber, productId, mounted, edges, piecesPerEdge, note }) => {
    return { sequence, tNumber, productId, mounted, edges, piecesPerEdge, note };
  }) as Lines;

/** Puts each of the server's messages, such as that for `lines.2.edges`, with its line. */
function withRefusals(lists: Lists, sent: readonly Draft[], fields: FieldErrors): Lists {
  function refusedOf({ key }: Draft) {
    const prefix = `lines.${sent.findIndex((one) => one.key === key)}.`;
    const own = Object.entries(fields).filter(([path]) => path.startsWith(prefix));
    return Object.fromEntries(own.map(([path, message]) => [path.slice(prefix.length), message]));
  }
  const marked = (drafts: Draft[]) => drafts.map((draft) => ({ ...draft, refused: refusedOf(draft) }));
  return Object.fromEntries(Object.entries(lists).map(([id, drafts]) => [id, marked(drafts)]));
}

function Editor({ sheet }: { sheet: SetupSheet }) {
  const t = useT();
  const close = useClose();
  const confirm = useConfirm();
  const { show } = usePage();
  const { message } = App.useApp();
  const { held, hold } = useHolds();
  // The version that was shown is the one that is sent.
  const [{ part, operations }] = useState(sheet);
  const [stored] = useState((): Lists =>
    Object.fromEntries(operations.map(({ id, lines }) => [id, withBlank(lines.map(draftOf))])),
  );
  const [lists, setLists] = useState(stored);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const lives = useRead(listProposals.lives, { id: part.id }, { quiet: true }).data;
  const lines = filledLines(operations, lists);
  const changed = JSON.stringify(asSent(lines)) !== JSON.stringify(asSent(filledLines(operations, stored)));
  useUnsaved(changed);

  const bodyId = useId();
  useFirstField(bodyId, 'tbody:last-child input');

  async function save(then?: () => void) {
    if (busy || held) return;
    setBusy(true);
    setFailure(undefined);
    try {
      if (changed) {
        await submit(toolLists.save, { id: part.id, version: part.version, lines: asSent(lines) }, { quiet: true });
        message.success(t('kit.edited'));
      }
      close();
      then?.();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { fields = {} } = error.reply;
      const isOfLines = Object.keys(fields).some((path) => /^lines\.\d+\./.test(path));
      setLists((now) => withRefusals(now, lines, fields));
      if (!isOfLines) setFailure(error.message);
      setTimeout(
        () => document.getElementById(bodyId)?.querySelector('[role=alert]')?.scrollIntoView({ block: 'center' }),
        50,
      );
    } finally {
      setBusy(false);
    }
  }

  function saveOnControlEnter(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !event.ctrlKey) return;
    event.preventDefault();
    event.stopPropagation();
    void save();
  }

  const cancel = () =>
    changed
      ? confirm({
          title: t('kit.discardQuestion'),
          okText: t('kit.discard'),
          cancelText: t('kit.keepEditing'),
          onOk: close,
        })
      : close();

  function section({ id, sequence, name, outsourced, lines: listed }: Operation) {
    const drafts = lists[id] ?? [];
    const update = (change: (drafts: readonly Draft[]) => Draft[]) =>
      setLists((now) => ({ ...now, [id]: change(now[id] ?? []) }));
    const lifeOf: LifeOf = (productId) => lives?.find((one) => one.operationId === id && one.productId === productId);
    const adding = { operation: name, drafts, onAdd: (added: Draft[]) => update((all) => withAdded(all, added)) };
    const here = { part, operations, lists, id };
    return (
      <section key={id} className="tool-operation" aria-label={name}>
        <header>
          <h3>{operations.length > 1 ? `${sequence}. ${name}` : name}</h3>
          {outsourced ? (
            <span className="muted">{t('toolList.outsourced')}</span>
          ) : (
            <>
              <Button size="small" onClick={() => show(<ProposalDialog id={id} {...adding} />)}>
                {t('toolList.propose')}
              </Button>
              <Button size="small" onClick={() => show(<CopyDialog here={here} {...adding} />)}>
                {t('toolList.copy')}
              </Button>
            </>
          )}
        </header>
        {(!outsourced || listed.length > 0) && (
          <LineGrid operation={name} drafts={drafts} lifeOf={lifeOf} update={update} hold={hold} />
        )}
      </section>
    );
  }

  return (
    <Dialog
      title={`${t('toolList.one')} · ${partTitle(part)}`}
      width={1100}
      okText={t('toolList.save')}
      okButtonProps={{ disabled: held }}
      confirmLoading={busy}
      onOk={() => void save()}
      onCancel={cancel}
      footer={(_, { CancelBtn, OkBtn }) => (
        <>
          <CancelBtn />
          <Button
            disabled={held || lines.length === 0}
            onClick={() => void save(() => show(<SetupSheetDialog of="part" id={part.id} />))}
          >
            {t(changed ? 'toolList.saveAndPrint' : 'toolList.sheet')}
          </Button>
          <OkBtn />
        </>
      )}
    >
      <div id={bodyId} onKeyDownCapture={saveOnControlEnter}>
        {operations.map(section)}
        <p className="muted">{t('toolList.hint')}</p>
        {failure && <Alert type="error" showIcon title={failure} />}
      </div>
    </Dialog>
  );
}

/** The tools of all a part's operations. Nothing is stored until it is saved. */
export function ListEditor({ partId }: { partId: number }) {
  const t = useT();
  const query = useRead(setupSheets.ofPart, { id: partId }, { quiet: true });
  const { data, error, isFetchedAfterMount } = query;
  if (data && isFetchedAfterMount) return <Editor sheet={data} />;
  return (
    <Dialog title={t('toolList.one')} footer={null}>
      {error ? <Failure message={error.message} onRetry={() => query.refetch()} /> : <Loading />}
    </Dialog>
  );
}
