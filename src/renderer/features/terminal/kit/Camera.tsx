import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { t } from '../api/texts';
import { Button } from './Button';
import { Icon } from './Icon';

type Trouble = 'refused' | 'noCamera' | 'noReader';

const betweenFrames = 120;
/** A code counts again once it has been out of sight for this long. */
const outOfSight = 2000;

/** A tablet on a stand can use only its front camera, so the choice is kept. */
const useSide = create<{ front: boolean }>()(
  persist((): { front: boolean } => ({ front: false }), { name: 'terminal-camera' }),
);

async function loadReader() {
  const { prepare, readCode } = await import('./read-code');
  await prepare();
  return readCode;
}

/** Reads the video until it is stopped. Resolves to what kept it from that. */
async function watch(
  video: HTMLVideoElement,
  front: boolean,
  stopped: AbortSignal,
  onCode: (text: string) => Promise<void>,
): Promise<Trouble | undefined> {
  const reader = loadReader().catch(() => undefined);
  let stream: MediaStream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: front ? 'user' : 'environment', width: { ideal: 1280 } },
    });
  } catch (error) {
    return error instanceof DOMException && error.name === 'NotAllowedError' ? 'refused' : 'noCamera';
  }
  try {
    if (stopped.aborted) return undefined;
    video.srcObject = stream;
    const readCode = await reader;
    if (!readCode) return 'noReader';
    let last = { text: '', at: 0 };
    while (!stopped.aborted) {
      // Another app has taken the camera.
      if (!stream.active) return 'noCamera';
      const text = video.readyState >= video.HAVE_CURRENT_DATA && (await readCode(video));
      if (text && !stopped.aborted) {
        if (text !== last.text || performance.now() - last.at > outOfSight) await onCode(text);
        last = { text, at: performance.now() };
      }
      await new Promise((resolve) => setTimeout(resolve, betweenFrames));
    }
    return undefined;
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

interface Props {
  onCode: (text: string) => Promise<void>;
  onProblem: (message: string) => void;
}

function Viewfinder({ onCode, onTrouble }: Pick<Props, 'onCode'> & { onTrouble: (trouble: Trouble) => void }) {
  const video = useRef<HTMLVideoElement>(null);
  const { front } = useSide();
  const [hasTwo, setHasTwo] = useState(false);
  const take = useEffectEvent(onCode);
  const giveUp = useEffectEvent(onTrouble);
  useEffect(() => {
    const stop = new AbortController();
    if (video.current)
      void watch(video.current, front, stop.signal, (text) => take(text))
        .catch((): Trouble => 'noReader')
        .then((trouble) => trouble && !stop.signal.aborted && giveUp(trouble));
    return () => stop.abort();
  }, [front]);

  // A browser lists the cameras only once it has been allowed one.
  async function countCameras() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    setHasTwo(devices.filter(({ kind }) => kind === 'videoinput').length > 1);
  }
  return (
    <div className="viewfinder" data-front={front}>
      <video ref={video} autoPlay muted playsInline aria-hidden onPlaying={() => void countCameras()} />
      {hasTwo && <Button onClick={() => useSide.setState({ front: !front })}>{t('terminal.scan.otherCamera')}</Button>}
    </div>
  );
}

/** The phone's own camera app takes the picture, which needs neither HTTPS nor the browser's permission. */
function Photo({ onCode, onProblem }: Props) {
  const [busy, setBusy] = useState(false);
  async function read(photo: File) {
    const readCode = await loadReader().catch(() => undefined);
    const text = await readCode?.(photo).catch(() => undefined);
    if (text) await onCode(text);
    else onProblem(t(readCode ? 'terminal.scan.noCode' : 'terminal.scan.noReader'));
  }
  return (
    <label className="button primary photo" aria-busy={busy}>
      <Icon name="camera" />
      {t('terminal.scan.photo')}
      <input
        type="file"
        accept="image/*"
        capture="environment"
        disabled={busy}
        onChange={({ target }) => {
          const photo = target.files?.[0];
          // Or the same file would not count a second time.
          target.value = '';
          if (!photo) return;
          setBusy(true);
          void read(photo).finally(() => setBusy(false));
        }}
      />
    </label>
  );
}

/** `onRequest` leaves the camera off until it is asked for. */
export function Camera({ onRequest, ...props }: Props & { onRequest?: boolean }) {
  const [asked, setAsked] = useState(!onRequest);
  const [trouble, setTrouble] = useState<Trouble>();
  // A page on plain HTTP has no camera.
  if (!('mediaDevices' in navigator)) return <Photo {...props} />;
  if (!asked)
    return (
      <Button tone="primary" icon="camera" onClick={() => setAsked(true)}>
        {t('terminal.scan.useCamera')}
      </Button>
    );
  if (!trouble) return <Viewfinder onCode={props.onCode} onTrouble={setTrouble} />;
  return (
    <>
      <p className="note warn" role="status">
        {t(`terminal.scan.${trouble}`)}
      </p>
      {trouble !== 'noReader' && <Photo {...props} />}
      <Button onClick={() => setTrouble(undefined)}>{t('terminal.scan.cameraAgain')}</Button>
    </>
  );
}
