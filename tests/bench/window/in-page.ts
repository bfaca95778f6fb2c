// These run in the page, so they name nothing outside themselves.

/** Resolves with the time once a frame in which `holds` is true has been painted. */
export async function painted(holds: () => unknown): Promise<number> {
  const deadline = Date.now() + 60_000;
  do {
    if (Date.now() > deadline) throw new Error(`Never on screen at ${location.pathname}: ${String(holds)}`);
    await new Promise(requestAnimationFrame);
  } while (!holds());
  // A task that is queued during a frame runs after its layout and paint.
  await new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  return Date.now();
}

/** Fills the sign-in form's fields in their order, and sends it. */
export function signIn(_wait: typeof painted, typed: string[]) {
  const inputs = document.querySelectorAll('input');
  for (const [index, text] of typed.entries()) {
    inputs[index].focus();
    document.execCommand('insertText', false, text);
  }
  document.querySelector<HTMLElement>('[type=submit]').click();
}

/** Keeps the number of unanswered requests in `data-asking`. */
export function countRequests() {
  const { dataset } = document.documentElement;
  const count = (step: number) => (dataset.asking = String(Number(dataset.asking ?? 0) + step));
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    count(1);
    this.addEventListener('loadend', () => setTimeout(count, 0, -1));
    send.call(this, body);
  };
  count(0);
}

/** Opens the sidebar's directories down to a page. */
export async function reveal(wait: typeof painted, directories: string[]) {
  for (const path of directories) {
    const directory = document.querySelector<HTMLElement>(`.sidebar [data-menu-id$="-${path}"][aria-expanded]`);
    if (directory.ariaExpanded === 'true') continue;
    directory.click();
    await wait(() => directory.ariaExpanded === 'true');
    await wait(() => !document.querySelector('.sidebar .ant-motion-collapse'));
  }
}

/**
 * Clicks what leads to another page. Gives the time until that page is painted with nothing left loading, and, if
 * `answered`, with no request unanswered.
 */
export async function timeClick(wait: typeof painted, selector: string, answered: boolean) {
  const showing = () => document.querySelector('.page:not([hidden])');
  const left = showing();
  const started = Date.now();
  document.querySelector<HTMLElement>(selector).click();
  const ended = await wait(() => {
    const page = showing();
    if (page === left || !page?.firstElementChild || page.querySelector('[aria-busy=true]')) return false;
    return !answered || document.documentElement.dataset.asking === '0';
  });
  return { time: ended - started, rows: showing().querySelectorAll('.ant-table-row').length };
}
