import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { draw, drawWhole, turned, type Page, type Size } from './pages';
import './page-view.css';

const overviewPixels = 3_000_000;
const margin = 8;
/** How long the view must rest before it is drawn sharp. */
const restTime = 100;

interface Props {
  page: Page;
  turns: number;
  /** 1 fits the whole page in. */
  zoom: number;
  label: string;
  /** Shown until the page is drawn. */
  waiting: ReactNode;
  onZoom: (factor: number) => void;
  onFailure: () => void;
}

/**
 * One page, to drag and to zoom with the wheel or two fingers. A large sheet at full zoom would not fit on a canvas, so a small picture
 * of all of it is stretched, and only what is in view is drawn sharp over that.
 */
export function PageView({ page, turns, zoom, label, waiting, onZoom, onFailure }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const paper = useRef<HTMLDivElement>(null);
  const overview = useRef<HTMLDivElement>(null);
  const detail = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>();
  const [drawn, setDrawn] = useState(false);
  const fail = useEffectEvent((signal: AbortSignal) => signal.aborted || onFailure());

  const size = turned(page, turns);
  const fit = room && Math.min((room.width - 2 * margin) / size.width, (room.height - 2 * margin) / size.height);
  const scale = Math.max(fit ?? 0, 0) * zoom;

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    // With its scroll bars, which would otherwise change the fit that brings them about.
    const observer = new ResizeObserver(() => setRoom({ width: element.offsetWidth, height: element.offsetHeight }));
    observer.observe(element, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const stop = new AbortController();
    drawWhole(page, turns, overviewPixels, stop.signal).then(
      (canvas) => {
        if (stop.signal.aborted) return;
        overview.current?.replaceChildren(canvas);
        setDrawn(true);
      },
      () => fail(stop.signal),
    );
    return () => stop.abort();
  }, [page, turns]);

  // A zoom keeps one point still: the one under the pointer, or else the middle of the view.
  const anchor = useRef({ x: 0.5, y: 0.5, atX: 0, atY: 0 });
  function holdStill(at?: { clientX: number; clientY: number }) {
    if (!frame.current || !paper.current) return;
    const [outer, inner] = [frame.current.getBoundingClientRect(), paper.current.getBoundingClientRect()];
    const atX = at ? at.clientX - outer.left : frame.current.clientWidth / 2;
    const atY = at ? at.clientY - outer.top : frame.current.clientHeight / 2;
    const [x, y] = [(outer.left + atX - inner.left) / inner.width, (outer.top + atY - inner.top) / inner.height];
    anchor.current = { x, y, atX, atY };
  }
  useLayoutEffect(() => {
    if (!paper.current || scale === 0) return;
    const [{ x, y, atX, atY }, sheet] = [anchor.current, paper.current];
    frame.current?.scrollTo(
      sheet.offsetLeft + x * sheet.offsetWidth - atX,
      sheet.offsetTop + y * sheet.offsetHeight - atY,
    );
    holdStill();
  }, [scale]);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    holdStill(event);
    onZoom(2 ** (-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 300, 0.5)));
  });
  const fingersApart = useRef(0);
  const onTouch = useEffectEvent((event: TouchEvent) => {
    const [one, other] = [event.touches.item(0), event.touches.item(1)];
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const apart = Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);
    holdStill({ clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 });
    if (event.type === 'touchmove' && fingersApart.current > 0) onZoom(apart / fingersApart.current);
    fingersApart.current = apart;
  });
  useEffect(() => {
    // React's own listeners are passive, and could not keep the window from zooming.
    const stop = new AbortController();
    const options = { passive: false, signal: stop.signal };
    frame.current?.addEventListener('wheel', (event) => onWheel(event), options);
    frame.current?.addEventListener('touchstart', (event) => onTouch(event), options);
    frame.current?.addEventListener('touchmove', (event) => onTouch(event), options);
    return () => stop.abort();
  }, []);

  useEffect(() => {
    const [element, sheet] = [frame.current, paper.current];
    if (!element || !sheet || !drawn || scale === 0) return undefined;
    let [stop, timer] = [new AbortController(), 0];
    const sharpen = async ({ signal }: AbortController) => {
      const left = Math.max(element.scrollLeft - sheet.offsetLeft, 0);
      const top = Math.max(element.scrollTop - sheet.offsetTop, 0);
      const width = Math.min(element.clientWidth, sheet.offsetWidth - left);
      const height = Math.min(element.clientHeight, sheet.offsetHeight - top);
      const dots = devicePixelRatio;
      const cutout = { left: left * dots, top: top * dots, width: width * dots, height: height * dots };
      // Without it the overview stays, only less sharp.
      const canvas = await draw(page, { ...cutout, scale: scale * dots, turns }, signal).catch(() => undefined);
      if (!canvas || signal.aborted) return;
      canvas.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      detail.current?.replaceChildren(canvas);
    };
    function cancel() {
      stop.abort();
      clearTimeout(timer);
    }
    function later() {
      cancel();
      stop = new AbortController();
      timer = window.setTimeout(() => void sharpen(stop), restTime);
    }
    later();
    element.addEventListener('scroll', later);
    return () => {
      cancel();
      element.removeEventListener('scroll', later);
    };
  }, [page, turns, scale, drawn]);

  /** A finger scrolls by itself. */
  function drag({ pointerType, buttons, movementX, movementY }: PointerEvent) {
    if (pointerType === 'mouse' && buttons === 1) frame.current?.scrollBy(-movementX, -movementY);
  }

  return (
    <div
      ref={frame}
      className="file-frame"
      tabIndex={0}
      role="group"
      aria-label={label}
      aria-busy={!drawn}
      onScroll={() => holdStill()}
    >
      <div
        ref={paper}
        className="file-paper"
        style={{ width: Math.floor(size.width * scale), height: Math.floor(size.height * scale) }}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
      >
        <div ref={overview} className="file-overview" />
        <div key={scale} ref={detail} className="file-detail" />
        {!drawn && waiting}
      </div>
    </div>
  );
}
