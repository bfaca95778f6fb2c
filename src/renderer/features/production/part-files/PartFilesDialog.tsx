import { InboxOutlined } from '@ant-design/icons';
import { Alert, Checkbox, Empty, Flex, Progress, Select, Upload } from 'antd';
import { useRef, useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import { partFileKinds, partFileLimits, partFiles, type PartFile } from '@shared/production/part-files';
import type { CallOptions } from '@renderer/api/call';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { ActionButtons, RowActions } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { chooseFiles } from '@renderer/kit/inputs/choose-files';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage, useUnsaved } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { partText } from './file-texts';
import { FileList, isInUse } from './FileList';

type Filed = Received<typeof partFiles.ofPart>;
type Send = (file: File, options: CallOptions) => Promise<{ name: string }>;

const accepted = ['.pdf', '.png', '.jpg', '.jpeg'];
const limits = { megabytes: partFileLimits.bytes / megabyte, files: partFileLimits.files };

const extensionOf = (name: string) => name.split('.').at(-1)?.toLowerCase().replace('jpeg', 'jpg');

/** Sends files one by one, so that a refused one costs the others nothing. */
function useUploads() {
  const t = useT();
  const [sending, setSending] = useState<{ name: string; fraction: number }>();
  const [notices, setNotices] = useState<{ type: 'error' | 'info'; text: string }[]>([]);
  useUnsaved(!!sending);

  async function upload(files: readonly File[], room: number, send: Send) {
    setNotices([]);
    const say = (type: 'error' | 'info', text: string) => setNotices((said) => [...said, { type, text }]);
    if (files.length > room) return say('error', t('partFile.noRoom', { chosen: files.length, room, ...limits }));
    for (const file of files) {
      const { name } = file;
      if (file.size > partFileLimits.bytes) {
        say('error', t('partFile.tooLarge', { name, ...limits }));
        continue;
      }
      setSending({ name, fraction: 0 });
      try {
        const stored = await send(file, { quiet: true, onProgress: (fraction) => setSending({ name, fraction }) });
        const type = extensionOf(stored.name) ?? '';
        if (type !== extensionOf(name))
          say('info', t('partFile.renamed', { name, type: type.toUpperCase(), stored: stored.name }));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        say(
          'error',
          error.reply.error?.startsWith('document.')
            ? error.message
            : t('partFile.notAdded', { name, cause: error.message }),
        );
      } finally {
        setSending(undefined);
      }
    }
  }

  const status = (
    <>
      {sending && (
        <div role="status">
          {sending.name}
          <Progress percent={Math.floor(100 * sending.fraction)} status="active" aria-label={sending.name} />
        </div>
      )}
      {notices.map(({ type, text }) => (
        <Alert key={text} type={type} showIcon title={text} />
      ))}
    </>
  );
  return { upload, busy: !!sending, status };
}

function OperationSelect({ operations, ...control }: Pick<Filed, 'operations'> & SelectControl) {
  const t = useT();
  return (
    <Select<number | null>
      {...control}
      allowClear
      aria-label={t('partFile.field.operationId')}
      placeholder={t('partFile.everyOperation')}
      options={operations.map(({ id, name }, index) => ({ value: id, label: `${index + 1}. ${name}` }))}
    />
  );
}

interface SelectControl {
  id?: string;
  value?: number | null;
  onChange?: (id: number | null | undefined) => void;
}

function EditFileDialog({ file, operations }: { file: PartFile } & Pick<Filed, 'operations'>) {
  const t = useT();
  const { id, version, kind, operationId } = file;
  return (
    <DialogForm
      compact
      route={partFiles.edit}
      title={t('partFile.editTitle')}
      lead={<strong>{file.name}</strong>}
      initial={{ id, version, kind, operationId }}
      fields={(field, values) => [
        field.choice('kind', partFileKinds),
        values.kind === 'setupSheet' && field.custom('operationId', <OperationSelect operations={operations} />),
      ]}
    />
  );
}

function CarryOver({ partId, offer }: { partId: number; offer: NonNullable<Filed['toCarryOver']> }) {
  const t = useT();
  const [ids, setIds] = useState(offer.files.map(({ id }) => id));
  const options = offer.files.map(({ id, name, operationName }) => ({
    value: id,
    label: [name, operationName].filter(Boolean).join(' · '),
  }));
  const carry = command(t('partFile.carryOver'), partFiles.carryOver, { partId, ids }, { disabled: ids.length === 0 });
  return (
    <Alert
      type="info"
      title={t('partFile.carryOverQuestion', { part: partText(offer.part) })}
      description={<Checkbox.Group options={options} value={ids} onChange={setIds} />}
      action={<ActionButtons actions={[carry]} />}
    />
  );
}

function Editor({ filed, uploads }: { filed: Filed; uploads: ReturnType<typeof useUploads> }) {
  const t = useT();
  const { show } = usePage();
  const { part, files, operations, keepsRemoved, toCarryOver } = filed;
  const { upload, busy, status } = uploads;
  const [operationId, setOperationId] = useState<number | null>();
  const room = partFileLimits.files - files.filter(isInUse).length;

  const picker = useRef<HTMLInputElement>(null);
  const replaced = useRef(0);
  function replaceWith(input: HTMLInputElement) {
    const [id, chosen] = [replaced.current, [...(input.files ?? [])]];
    // So that the same file can be chosen again, once it is mended.
    input.value = '';
    void upload(chosen, 1, (file, options) => submit(partFiles.replace, { id, file }, options));
  }

  const actionsOf = (file: PartFile) => (
    <RowActions
      actions={[
        {
          label: t('partFile.replace'),
          disabled: busy,
          confirm: keepsRemoved ? undefined : t('partFile.replaceQuestion', { name: file.name }),
          run() {
            replaced.current = file.id;
            picker.current?.click();
          },
        },
        { label: t('action.edit'), run: () => show(<EditFileDialog file={file} operations={operations} />) },
        command(
          t(keepsRemoved ? 'partFile.withdraw' : 'action.remove'),
          partFiles.remove,
          { id: file.id },
          {
            danger: true,
            confirm: t(keepsRemoved ? 'partFile.withdrawQuestion' : 'kit.deleteQuestion', { name: file.name }),
          },
        ),
      ]}
    />
  );

  const zone = (kind: PartFile['kind']) => (
    <Upload.Dragger
      disabled={busy}
      {...chooseFiles(accepted, (chosen) =>
        upload(chosen, room, (file, options) =>
          submit(partFiles.add, { partId: part.id, kind, operationId: operationId ?? undefined, file }, options),
        ),
      )}
    >
      <strong>
        <InboxOutlined aria-hidden /> {t(`partFile.add.${kind}`)}
      </strong>
      <div className="muted">{t('partFile.dropHint')}</div>
    </Upload.Dragger>
  );

  return (
    <Flex vertical gap={8}>
      {toCarryOver && <CarryOver partId={part.id} offer={toCarryOver} />}
      <div className="file-zones">
        {zone('drawing')}
        {zone('setupSheet')}
        <span className="muted">{t('partFile.limits', limits)}</span>
        {operations.length > 1 && (
          <OperationSelect operations={operations} value={operationId} onChange={setOperationId} />
        )}
      </div>
      {status}
      <div>
        <FileList part={part} files={files} actionsOf={actionsOf} />
      </div>
      <input
        ref={picker}
        hidden
        type="file"
        accept={accepted.join()}
        onChange={({ currentTarget }) => replaceWith(currentTarget)}
      />
    </Flex>
  );
}

/** A part's drawings and set-up sheets. `fromId` is the part that it has just been made from, as a new revision. */
export function PartFilesDialog({ id, fromId }: { id: number; fromId?: number }) {
  const t = useT();
  const edits = useCan()(partFiles.add);
  const uploads = useUploads();
  const query = useRead(partFiles.ofPart, { id, fromId }, { quiet: true });
  const title = [t('partFile.title'), query.data && partText(query.data.part)].filter(Boolean).join(' · ');
  return (
    // It stays open while files are on their way, so that no refusal goes unseen.
    <Dialog title={title} width={820} footer={null} closable={!uploads.busy}>
      <Loaded query={query}>
        {(filed) => {
          if (edits) return <Editor filed={filed} uploads={uploads} />;
          if (filed.files.length > 0) return <FileList part={filed.part} files={filed.files} />;
          return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('partFile.none')} />;
        }}
      </Loaded>
    </Dialog>
  );
}
