import { DownloadOutlined, LoadingOutlined } from '@ant-design/icons';
import { Alert, Button, Checkbox, Flex, Progress } from 'antd';
import { useState, type ReactNode } from 'react';
import { checkInput } from '@shared/core/api/check-input';
import { importFile, type ImportRoutes } from '@shared/core/api/imports';
import type { Sent } from '@shared/core/api/route';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';
import { ActionButtons } from '../actions/ActionButtons';
import { Dialog } from '../Dialog';
import { useClose, useUnsaved } from '../page-context';
import { downloadAndSave } from '../save-file';
import { announceImport } from '../import/announce-import';
import { ImportFailure, saveErrors } from '../import/ImportFailure';
import { ImportFile } from '../import/ImportFile';
import { useImport } from './use-import';
import './import.css';

interface Props<Routes extends ImportRoutes> {
  routes: Routes;
  /** What goes with the file. */
  input: NoInfer<Omit<Sent<Routes['upload']>, 'file' | 'updateSupport'>>;
  templateInput?: NoInfer<Sent<Routes['template']>>;
  /** Without its extension. It applies when the server names no file. */
  templateName?: string;
  title?: string;
  /** The fields behind `input`, if the user is to fill any in. */
  children?: (disabled: boolean) => ReactNode;
}

/** Imports a workbook, and lists the lines that the server refuses. Open it with `usePage().show`. */
export function ImportDialog<Routes extends ImportRoutes>(props: Props<Routes>) {
  const t = useT();
  const { input, templateInput = {}, templateName = t('kit.import.templateName'), title, children } = props;
  const { upload, template }: ImportRoutes = props.routes;
  const close = useClose();
  const { factory } = useAccount();
  const [file, setFile] = useState<File>();
  const [notice, setNotice] = useState<string>();
  const [updateSupport, setUpdateSupport] = useState(false);
  const { state, start, showUpload } = useImport(upload, (result) => {
    announceImport(result);
    close();
  });
  const running = state.view === 'running';
  const canUpdate = 'updateSupport' in upload.input.shape;
  useUnsaved(running);

  function choose(files: File[]) {
    const checked = checkInput({ input: importFile, area: upload.area }, files.at(-1), factory, t);
    const replaced = checked.ok && (!!file || files.length > 1);
    setNotice(replaced ? t('kit.import.replaced', { name: checked.value.name }) : undefined);
    showUpload(checked.ok ? undefined : Object.values(checked.fields)[0]);
    if (checked.ok) setFile(checked.value);
  }

  function reset() {
    setFile(undefined);
    setNotice(undefined);
    showUpload();
  }

  function submit() {
    setNotice(undefined);
    if (file) void start(file, { ...input, ...(canUpdate && { updateSupport }) });
    else showUpload(t('kit.import.chooseFile'));
  }

  const gettingTemplate = {
    label: t('kit.import.template'),
    icon: <DownloadOutlined />,
    permission: template.permission,
    disabled: running,
    run: () => downloadAndSave(template, templateInput, `${templateName}.xlsx`),
  };
  // A refusal can be quick enough for the second half of a double click to land on "upload again".
  const mainButton = {
    upload: (
      <Button type="primary" onClick={submit}>
        {t('kit.import.submit')}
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
      width={750}
      closable={!running}
      footer={
        <Flex gap={8} justify="end">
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
            <ImportFile file={file} disabled={running} onChoose={choose} onRemove={reset} />
            <Flex wrap gap={8} align="center" justify="space-between">
              <ActionButtons actions={[gettingTemplate]} />
              {canUpdate && (
                <Checkbox
                  checked={updateSupport}
                  disabled={running}
                  onChange={({ target }) => setUpdateSupport(target.checked)}
                >
                  {t('kit.import.update')}
                </Checkbox>
              )}
            </Flex>
            {children?.(running)}
          </>
        )}
        {notice && <Alert type="warning" showIcon title={notice} />}
        {state.view === 'upload' && state.problem && (
          <Alert type="error" showIcon title={<span className="import-text">{state.problem}</span>} />
        )}
        {running && (
          <div role="status">
            {t(state.sent < 1 ? 'kit.import.sending' : 'kit.import.checking')}
            <Progress aria-label={t('kit.import.sending')} percent={Math.floor(state.sent * 100)} status="active" />
          </div>
        )}
      </Flex>
    </Dialog>
  );
}
