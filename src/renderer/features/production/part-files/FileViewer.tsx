import {
  DownloadOutlined,
  ExpandOutlined,
  LeftOutlined,
  PrinterOutlined,
  RightOutlined,
  RotateRightOutlined,
  ZoomInOutlined,
  ZoomOutOutlined,
} from '@ant-design/icons';
import { Alert, Button, Select, Spin } from 'antd';
import { useEffect, useState, type ReactNode } from 'react';
import { partFiles, type FiledPart, type PartFile } from '@shared/production/part-files';
import { devicePaths } from '@shared/system/pairing';
import { download, type Download } from '@renderer/api/download';
import { ApiError } from '@renderer/api/error';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { saveFile } from '@renderer/kit/save-file';
import { useT } from '@renderer/state/i18n';
import { partText, purposeOf, withdrawalOf } from './file-texts';
import { FilePrint } from './FilePrint';
import { openDocument } from './open-document';
import { turned, type OpenDocument, type Page } from './pages';
import { PageView } from './PageView';
import './part-files.css';

const mostZoom = 32;
const zoomStep = 1.5;

interface Fetched {
  saved?: Download;
  opened?: OpenDocument;
  /** The request's own message, or empty if the file came and cannot be shown. */
  failure?: string;
}

/** Nothing of it is cached, so it is gone with the dialog. */
function useFile({ id, type, name }: PartFile) {
  const [state, setState] = useState<Fetched>({});
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const note = (changes: Fetched) => signal.aborted || setState((was) => ({ ...was, ...changes }));
    async function load() {
      const saved = await download(
        partFiles.content,
        { id },
        { signal, quiet: true, debounce: false, defaultName: name },
      );
      note({ saved });
      const opened = await openDocument(type, saved.bytes);
      if (signal.aborted) return opened.close();
      signal.addEventListener('abort', () => opened.close());
      note({ opened });
    }
    load().catch((error: unknown) => note({ failure: error instanceof ApiError ? error.message : '' }));
    return () => stop.abort();
  }, [id, type, name]);
  return state;
}

const Tool = (props: { label: string; icon: ReactNode; disabled?: boolean; onClick: () => void }) => (
  <Button
    title={props.label}
    aria-label={props.label}
    icon={props.icon}
    disabled={props.disabled}
    onClick={props.onClick}
  />
);

interface ViewProps {
  part: FiledPart;
  file: PartFile;
  chooser: ReactNode;
  onRetry: () => void;
}

function View({ part, file, chooser, onRetry }: ViewProps) {
  const t = useT();
  const { show } = usePage();
  const { saved, opened, failure } = useFile(file);
  const [number, setNumber] = useState(1);
  const [turns, setTurns] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [loaded, setLoaded] = useState<{ number: number; page?: Page }>();
  useEffect(() => {
    let wanted = true;
    void opened
      ?.page(number)
      .catch(() => undefined)
      .then((page) => wanted && setLoaded({ number, page }));
    return () => void (wanted = false);
  }, [opened, number]);

  const page = loaded?.number === number ? loaded.page : undefined;
  const failed = failure !== undefined || (loaded?.number === number && !page);
  const zoomBy = (factor: number) => setZoom((was) => Math.min(Math.max(was * factor, 1), mostZoom));
  const warning = withdrawalOf(file, t);
  const pages = opened?.pages ?? file.pages;
  // The system's dialogs would be a way out of a self-service counter's locked window.
  const attended = location.pathname !== devicePaths.counter;

  function print() {
    if (!opened || !page) return;
    const { width, height } = turned(page, turns);
    const caption = [partText(part), purposeOf(file, t), file.name].join(' · ');
    show(
      <FilePrint
        opened={opened}
        shown={number}
        turns={turns}
        wide={width > height}
        caption={caption}
        warning={warning}
      />,
    );
  }

  return (
    <>
      <div className="file-tools">
        {chooser}
        {pages > 1 && (
          <div>
            <Tool
              label={t('partFile.viewer.previous')}
              icon={<LeftOutlined />}
              disabled={number === 1}
              onClick={() => setNumber(number - 1)}
            />
            <output>{`${number} / ${pages}`}</output>
            <Tool
              label={t('partFile.viewer.next')}
              icon={<RightOutlined />}
              disabled={number === pages}
              onClick={() => setNumber(number + 1)}
            />
          </div>
        )}
        <div>
          <Tool
            label={t('partFile.viewer.zoomOut')}
            icon={<ZoomOutOutlined />}
            disabled={zoom === 1}
            onClick={() => zoomBy(1 / zoomStep)}
          />
          <Tool
            label={t('partFile.viewer.zoomIn')}
            icon={<ZoomInOutlined />}
            disabled={zoom === mostZoom}
            onClick={() => zoomBy(zoomStep)}
          />
          <Tool label={t('partFile.viewer.fit')} icon={<ExpandOutlined />} onClick={() => setZoom(1)} />
          <Tool
            label={t('partFile.viewer.rotate')}
            icon={<RotateRightOutlined />}
            onClick={() => setTurns((turns + 1) % 4)}
          />
        </div>
        <ActionButtons
          actions={[
            attended && { label: t('action.print'), icon: <PrinterOutlined />, disabled: !page, run: print },
            attended && {
              label: t('partFile.viewer.save'),
              icon: <DownloadOutlined />,
              disabled: !saved,
              run: () => saved && saveFile(saved),
            },
          ]}
        />
      </div>
      {warning && <Alert type="error" showIcon title={warning} />}
      {failed && <Failure message={failure || t('partFile.viewer.failed')} onRetry={onRetry} />}
      {!failed && !page && <Loading />}
      {page && (
        <PageView
          waiting={<Spin delay={200} />}
          key={`${number}/${turns}`}
          page={page}
          turns={turns}
          zoom={zoom}
          label={file.name}
          onZoom={zoomBy}
          onFailure={() => setLoaded({ number })}
        />
      )}
    </>
  );
}

interface Props {
  part: FiledPart;
  file: PartFile;
  /** The files to choose among, with `file`. */
  among: readonly PartFile[];
}

export default function FileViewer({ part, file: first, among }: Props) {
  const t = useT();
  const [id, setId] = useState(first.id);
  const [attempt, setAttempt] = useState(0);
  const file = among.find((one) => one.id === id) ?? first;
  const labelOf = (one: PartFile) => `${purposeOf(one, t)} · ${one.name}`;
  const chooser =
    among.length > 1 ? (
      <Select
        className="file-chooser"
        aria-label={t('field.file')}
        value={file.id}
        options={among.map((one) => ({ value: one.id, label: labelOf(one) }))}
        onChange={setId}
      />
    ) : (
      <span className="file-chooser">{labelOf(file)}</span>
    );
  return (
    <Dialog
      keyboard
      title={partText(part)}
      className="file-viewer"
      rootClassName="file-viewer-root"
      width="100%"
      footer={null}
    >
      <View
        key={`${file.id}/${attempt}`}
        part={part}
        file={file}
        chooser={chooser}
        onRetry={() => setAttempt(attempt + 1)}
      />
    </Dialog>
  );
}
