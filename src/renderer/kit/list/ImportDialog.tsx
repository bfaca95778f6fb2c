import {
  CloseOutlined,
  DownloadOutlined,
  FileExcelOutlined,
  InboxOutlined,
  LoadingOutlined,
  UploadOutlined,
} from '@ant-design/icons';
import { Alert, Button, Checkbox, Flex, Input, Progress, Upload } from 'antd';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { checkInput } from '@shared/core/api/check-input';
import {
  importExtensions,
  importFile,
  importLimits,
  type ImportErrors,
  type ImportResult,
  type ImportRoutes,
} from '@shared/core/api/imports';
import type { Sent } from '@shared/core/api/route';
import { useAccount } from '../../state/account';
import { useBackend } from '../../state/backend';
import { feedback } from '../../state/feedback';
import { translate, useT } from '../../state/i18n';
import type { Action } from '../actions/action';
import { ActionButtons } from '../actions/ActionButtons';
import { Dialog } from '../Dialog';
import { chooseFiles } from '../inputs/choose-files';
import { useClose, usePage, useUnsaved } from '../page-context';
import { downloadAndSave } from '../save-file';
import { ErrorTable, namesColumns, saveErrors } from './ImportErrorTable';
import { isMatched, Preview } from './ImportPreview';
import { useImport } from './use-import';
import { usePreview } from './use-import-preview';
import './import.css';

const notesKey = 'importNotes';

/** The preview has shown the notes already. So they need not stay for long. */
function announceImport(result: ImportResult | undefined) {
  const { message, notification } = feedback();
  if (!result) return void message.success(translate('kit.import.done'));
  const { notes, ...counts } = result;
  const title = translate('kit.import.result', counts);
  if (notes.length === 0) return void message.success(title, 6);
  const description = <span className="import-text">{notes.join('\n')}</span>;
  notification.success({ key: notesKey, title, description, duration: 10 });
}

interface ImportFileProps {
  file: File | undefined;
  /** The preview needs the room, so all is on one line, with the `children`. */
  compact: boolean;
  children: ReactNode;
  disabled: boolean;
  onChoose: (files: File[]) => void;
  onRemove: () => void;
}

/** Where the workbook is chosen or dropped, and the one that was. */
function ImportFile({ file, compact, disabled, onChoose, onRemove, children }: ImportFileProps) {
  const t = useT();
  return (
    <>
      {!compact && (
        <Upload.Dragger {...chooseFiles(importExtensions, onChoose)} disabled={disabled} hasControlInside={false}>
          <InboxOutlined aria-hidden className="import-icon" />
          <div>{t('kit.import.drop')}</div>
          <div className="muted">{t('kit.import.rule', { limit: importLimits.megabytes })}</div>
        </Upload.Dragger>
      )}
      {file && (
        <div className="import-file">
          <FileExcelOutlined aria-hidden />
          <span className="import-text">{file.name}</span>
          {compact && children}
          {compact && (
            <Upload {...chooseFiles(importExtensions, onChoose)} disabled={disabled}>
              <Button type="link" size="small" disabled={disabled}>
                {t('kit.import.otherFile')}
              </Button>
            </Upload>
          )}
          <Button
            type="text"
            size="small"
            icon={<CloseOutlined aria-hidden />}
            aria-label={t('kit.import.removeFile')}
            disabled={disabled}
            onClick={onRemove}
          />
        </div>
      )}
    </>
  );
}

function ImportFailure({ errors }: { errors: ImportErrors }) {
  const t = useT();
  const advice = namesColumns(errors) ? t('kit.import.nothingSaved', { total: errors.length }) : t('kit.import.mend');
  return (
    <>
      <Alert type="error" showIcon title={advice} />
      <ErrorTable errors={errors} />
    </>
  );
}

interface Props<Routes extends ImportRoutes> {
  routes: Routes;
  /** What goes with the file. */
  input: NoInfer<Omit<Sent<Routes['upload']>, 'file' | 'updateSupport'>>;
  templateInput?: NoInfer<Sent<Routes['template']>>;
  /** Without its extension. It applies when the server names no file. */
  templateName?: string;
  title?: string;
  /** Updating starts ticked, for a sheet whose purpose is to change what exists. */
  updates?: boolean;
  /** Also takes rows that were copied in Excel, in place of a file. */
  pastes?: boolean;
  /** The fields behind `input`, if the user is to fill any in. */
  children?: (disabled: boolean) => ReactNode;
}

/** Previews a sheet, imports it, and lists the lines that the server refuses. Open it with `usePage().show`. */
export function ImportDialog<Routes extends ImportRoutes>(props: Props<Routes>) {
  const t = useT();
  const { input, templateInput = {}, templateName = t('kit.import.templateName'), title, children } = props;
  const { upload, preview: previewRoute, template }: ImportRoutes = props.routes;
  const close = useClose();
  const { factory } = useAccount();
  const [file, setFile] = useState<File>();
  const [notice, setNotice] = useState<string>();
  const [updateSupport, setUpdateSupport] = useState(!!props.updates);
  const canUpdate = 'updateSupport' in upload.input.shape;
  const fields = { ...input, ...(canUpdate && { updateSupport }) };
  const canPreview = useBackend().has(previewRoute);
  const previewing = usePreview(previewRoute, canPreview ? file : undefined, fields);
  const { preview, matching, isPending } = previewing;
  const { state, start, showUpload } = useImport(upload, {
    onDone(result) {
      announceImport(result);
      close();
    },
    onOutdated: previewing.refresh,
  });
  const running = state.view === 'running';
  const isSettled = !preview || (isMatched(preview) && preview.questions.every(({ answer }) => answer !== undefined));
  const status = isPending ? 'reading' : isSettled ? 'ready' : 'open';
  const problem = (state.view === 'upload' && state.problem) || previewing.problem;
  useUnsaved(running);
  // The notes of the import before would cover this one's buttons.
  useEffect(() => feedback().notification.destroy(notesKey), []);

  async function choose(files: File[]) {
    const checked = checkInput({ input: importFile, area: upload.area }, files.at(-1), factory, t);
    const replaced = checked.ok && (!!file || files.length > 1);
    setNotice(replaced ? t('kit.import.replaced', { name: checked.value.name }) : undefined);
    showUpload(checked.ok ? undefined : Object.values(checked.fields)[0]);
    // A copy, since a browser refuses to send a file that has been saved again, and what is sent must be what was shown.
    if (checked.ok) setFile(new File([await checked.value.arrayBuffer()], checked.value.name));
  }

  function reset() {
    setFile(undefined);
    setNotice(undefined);
    showUpload();
  }

  function submit() {
    setNotice(undefined);
    if (!file) showUpload(t('kit.import.chooseFile'));
    else if (previewing.problem) previewing.refresh();
    else void start(file, { ...fields, ...(matching && { matching: JSON.stringify(matching) }) });
  }

  const gettingTemplate = {
    label: t('kit.import.template'),
    icon: <DownloadOutlined />,
    permission: template.permission,
    disabled: running,
    run: () => downloadAndSave(template, templateInput, `${templateName}.xlsx`),
  };
  const updating = canUpdate && (
    <Checkbox checked={updateSupport} disabled={running} onChange={({ target }) => setUpdateSupport(target.checked)}>
      {t('kit.import.update')}
    </Checkbox>
  );
  // A refusal can be quick enough for the second half of a double click to land on "upload again".
  const mainButton = {
    upload: (
      <Button type="primary" disabled={isPending || (!isSettled && !previewing.problem)} onClick={submit}>
        {t(previewing.problem ? 'kit.import.previewAgain' : 'kit.import.submit')}
      </Button>
    ),
    running: (
      <Button className="import-running" aria-disabled icon={<LoadingOutlined aria-hidden />}>
        {t('kit.import.running')}
      </Button>
    ),
    failed: (
      <Button type="primary" danger onClick={({ detail }) => detail < 2 && reset()}>
        {t('kit.import.reset')}
      </Button>
    ),
  };

  return (
    <Dialog
      title={
        state.view === 'failed'
          ? t('kit.import.failed')
          : (title ?? t('kit.import.titleOf', { subject: t(`${upload.area}.title`) }))
      }
      width={preview && state.view !== 'failed' ? 1040 : 750}
      closable={!running}
      footer={
        <Flex gap={8} justify="end" align="center">
          {state.view === 'upload' && (isPending || preview) && !previewing.problem && (
            <span className="import-status muted" role="status">
              {isPending && <LoadingOutlined aria-hidden />} {t(`kit.import.status.${status}`)}
            </span>
          )}
          {state.view === 'failed' && preview && (
            <Button onClick={() => showUpload()}>{t('kit.import.backToPreview')}</Button>
          )}
          {state.view === 'failed' && (
            <ActionButtons
              actions={[
                {
                  label: t('kit.import.saveErrors'),
                  icon: <DownloadOutlined />,
                  run: () => saveErrors(state.errors, t),
                },
              ]}
            />
          )}
          <Button disabled={running} onClick={close}>
            {t('common.cancel')}
          </Button>
          {mainButton[state.view]}
        </Flex>
      }
    >
      <Flex vertical gap={12}>
        {state.view === 'failed' ? (
          <ImportFailure errors={state.errors} />
        ) : (
          <>
            <ImportFile file={file} compact={!!preview} disabled={running} onChoose={choose} onRemove={reset}>
              {updating}
            </ImportFile>
            {props.pastes && !file && (
              <Input.TextArea
                rows={2}
                value=""
                aria-label={t('kit.import.paste')}
                placeholder={t('kit.import.paste')}
                onPaste={({ clipboardData }) =>
                  void choose([new File([`\uFEFF${clipboardData.getData('text')}`], `${t('kit.import.pasted')}.tsv`)])
                }
              />
            )}
            {!preview && (
              <Flex wrap gap={8} align="center" justify="space-between">
                <ActionButtons actions={[gettingTemplate]} />
                {updating}
              </Flex>
            )}
            {children?.(running)}
          </>
        )}
        {notice && <Alert type="warning" showIcon title={notice} />}
        {problem && <Alert type="error" showIcon title={<span className="import-text">{problem}</span>} />}
        {running && (
          <div role="status">
            {t(state.sent < 1 ? 'kit.import.sending' : 'kit.import.checking')}
            <Progress aria-label={t('kit.import.sending')} percent={Math.floor(state.sent * 100)} status="active" />
          </div>
        )}
        {preview && state.view !== 'failed' && <Preview {...previewing} preview={preview} disabled={running} />}
      </Flex>
    </Dialog>
  );
}

/** Makes a toolbar's import button. An import that takes more than the file brings its own dialog. */
export function useImportAction() {
  const t = useT();
  const { show } = usePage();
  return (routes: ImportRoutes, { label, dialog }: { label?: string; dialog?: ReactElement } = {}): Action => ({
    label: label ?? t('action.import'),
    icon: <UploadOutlined />,
    permission: routes.upload.permission,
    imports: true,
    run: () => show(dialog ?? <ImportDialog routes={routes} input={{}} />),
  });
}
