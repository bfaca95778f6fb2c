interface WatchedPage {
  load(): void;
  /** Whether the page has drawn something. A page that hangs never answers. */
  probe(): Promise<boolean>;
  /** Ends the page's process. */
  kill(): void;
}

const probeInterval = 5000;
/** Counted in probes and not by the clock, which jumps when the computer has slept. */
const allowedMisses = 4;
/** After a minute of good answers, the next failure counts as the first. */
const provenAfter = 12;
const firstBackOff = 500;
const longestBackOff = 60_000;

/**
 * Loads a page again when it has failed, hangs or stays blank. Electron reports a hang only after input, which an
 * unattended window never gets, so the page is asked.
 */
export function watchPage(page: WatchedPage, onTrouble: (cause: string, delay: number) => void) {
  let [failures, misses, answers] = [0, 0, 0];
  let reloading: NodeJS.Timeout | undefined;

  function failed(cause: string) {
    if (reloading) return;
    const delay = Math.min(firstBackOff * 2 ** failures, longestBackOff);
    failures += 1;
    onTrouble(cause, delay);
    // Never at once: reloading inside `render-process-gone` can crash Electron.
    reloading = setTimeout(() => {
      [reloading, misses, answers] = [undefined, 0, 0];
      page.load();
    }, delay);
  }

  function answered(drawn: boolean) {
    if (!drawn || reloading) return;
    misses = 0;
    answers += 1;
    if (answers >= provenAfter) failures = 0;
  }

  const probing = setInterval(() => {
    if (reloading) return;
    if (misses >= allowedMisses) {
      failed('no answer');
      return page.kill();
    }
    misses += 1;
    page.probe().then(answered, () => answered(false));
  }, probeInterval);

  function stop() {
    clearInterval(probing);
    clearTimeout(reloading);
  }

  return { failed, stop };
}
