// The console's own way of drawing a file as pixels, under a thumb.
import { useEffect, useState, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import type { PartFile } from '@shared/production/part-files';
import { ApiError } from '@renderer/api/error';
import { openDocument } from '@renderer/features/production/part-files/open-document';
import type { OpenDocument, Page } from '@renderer/features/production/part-files/pages';
import { PageView } from '@renderer/features/production/part-files/PageView';
import { call } from '../api/call';
import { useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Icon } from '../kit/Icon';
import { Loaded, Waiting } from '../kit/Loaded';
import { Screen } from '../kit/Screen';
import { routes } from './routes';
import { dotted } from './words';
import './bench.css';

const mostZoom = 32;
const zoomStep = 1.6;

/** Nothing of the file is cached, so it is gone with the screen. */
function usePage({ id, type }: PartFile, number: number) {
  const [opened, setOpened] = useState<OpenDocument>();
  const [loaded, setLoaded] = useState<{ number: number; page: Page }>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    async function load() {
      const file = await openDocument(type, (await call(routes.file, { id }, { signal })).bytes);
      if (signal.aborted) return file.close();
      signal.addEventListener('abort', () => file.close());
      setOpened(file);
    }
    load().catch(
      (error: unknown) =>
        signal.aborted || setFailure(error instanceof ApiError ? error.message : t('bench.drawing.failed')),
    );
    return () => stop.abort();
  }, [id, type]);
  useEffect(() => {
    let wanted = true;
    opened?.page(number).then(
      (page) => wanted && setLoaded({ number, page }),
      () => wanted && setFailure(t('bench.drawing.failed')),
    );
    return () => void (wanted = false);
  }, [opened, number]);
  const page = loaded?.number === number ? loaded.page : undefined;
  return { page, pages: opened?.pages ?? 1, failure, fail: () => setFailure(t('bench.drawing.failed')) };
}

function Viewer({ file, onRetry }: { file: PartFile; onRetry: () => void }) {
  const [number, setNumber] = useState(1);
  const [turns, setTurns] = useState(0);
  const [zoom, setZoom] = useState(1);
  const { page, pages, failure, fail } = usePage(file, number);
  const zoomBy = (factor: number) => setZoom((was) => Math.min(Math.max(was * factor, 1), mostZoom));
  if (failure)
    return (
      <>
        <p className="note bad">{failure}</p>
        <Button onClick={onRetry}>{t('common.retry')}</Button>
      </>
    );
  const tool = (label: string, face: ReactNode, onClick: () => void, disabled = false) => (
    <button type="button" className="button" aria-label={label} disabled={disabled} onClick={onClick}>
      {face}
    </button>
  );
  return (
    <div className="sheet-viewer">
      {page ? (
        <PageView
          key={`${number} ${turns}`}
          page={page}
          turns={turns}
          zoom={zoom}
          label={file.name}
          waiting={<Waiting />}
          onZoom={zoomBy}
          onFailure={fail}
        />
      ) : (
        <div className="file-frame">
          <Waiting />
        </div>
      )}
      {pages > 1 && (
        <div className="side-by-side stepper">
          {tool(t('partFile.viewer.previous'), <Icon name="back" />, () => setNumber(number - 1), number === 1)}
          <output>{`${number} / ${pages}`}</output>
          {tool(t('partFile.viewer.next'), <Icon name="next" />, () => setNumber(number + 1), number === pages)}
        </div>
      )}
      <div className="side-by-side">
        {tool(t('partFile.viewer.zoomOut'), '−', () => zoomBy(1 / zoomStep), zoom === 1)}
        {tool(t('partFile.viewer.zoomIn'), '+', () => zoomBy(zoomStep), zoom === mostZoom)}
        {tool(t('partFile.viewer.fit'), t('bench.drawing.fit'), () => setZoom(1), zoom === 1)}
        {tool(t('partFile.viewer.rotate'), t('partFile.viewer.rotate'), () => setTurns((turns + 1) % 4))}
      </div>
    </div>
  );
}

/** The drawings and set-up sheets that are in use for one operation. A file that is replaced meanwhile gives way at once. */
export function Drawing({ orderId, stepId }: { orderId: number; stepId: number }) {
  const read = useRead(routes.files, { id: orderId });
  const [chosenId, choose] = useState<number>();
  const [attempt, setAttempt] = useState(0);
  const files = read.data?.files.filter((file) => !file.withdrawnAt && file.stepIds.includes(stepId)) ?? [];
  const file = files.find(({ id }) => id === chosenId) ?? files[0];
  const part = read.data?.part;
  return (
    <Screen title={part ? dotted(part.drawingNumber, part.revision, part.name) : t('bench.drawing.title')} back>
      {files.length > 1 && (
        <select
          aria-label={t('partFile.title')}
          value={file?.id}
          onChange={({ target }) => choose(Number(target.value))}
        >
          {files.map(({ id, kind, name }) => (
            <option key={id} value={id}>
              {dotted(t(`partFile.kind.${kind}`), name)}
            </option>
          ))}
        </select>
      )}
      <Loaded read={read}>
        {() =>
          file ? (
            <Viewer key={`${file.id} ${attempt}`} file={file} onRetry={() => setAttempt(attempt + 1)} />
          ) : (
            <p className="empty">{t('bench.drawing.none')}</p>
          )
        }
      </Loaded>
    </Screen>
  );
}

export default function DrawingScreen() {
  const { orderId, stepId } = useParams();
  return <Drawing orderId={Number(orderId)} stepId={Number(stepId)} />;
}
