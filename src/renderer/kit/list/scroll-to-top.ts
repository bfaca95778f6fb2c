const duration = 800;
const takingOver = ['wheel', 'pointerdown', 'keydown'];

const easeInOut = (time: number) => (1 - Math.cos(Math.PI * time)) / 2;

/** The rows of the table in `holder`, and all that scrolls around it, up to the dialog that it may be in. */
function scrolledAround(holder: Element): Element[] {
  const found = [...holder.querySelectorAll('.ant-table-body')];
  for (let at: Element | null = holder; at && at.role !== 'dialog'; at = at.parentElement) found.push(at);
  return found.filter((element) => element.scrollTop > 0);
}

/** Glides back to a table's first row, or jumps for those who ask for less motion. It gives way as soon as the user acts. */
export function scrollToTop(holder: Element) {
  const starts = scrolledAround(holder).map((element) => ({ element, top: element.scrollTop }));
  const moveTo = (done: number) => starts.forEach(({ element, top }) => element.scrollTo({ top: top * (1 - done) }));
  if (starts.length === 0 || matchMedia('(prefers-reduced-motion: reduce)').matches) return moveTo(1);

  const began = performance.now();
  const over = new AbortController();
  for (const type of takingOver)
    addEventListener(type, () => over.abort(), { signal: over.signal, capture: true, passive: true });

  requestAnimationFrame(function step() {
    if (over.signal.aborted) return;
    const time = Math.min(1, (performance.now() - began) / duration);
    moveTo(easeInOut(time));
    if (time < 1) requestAnimationFrame(step);
    else over.abort();
  });
}
