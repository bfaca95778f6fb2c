import type { Page } from '@playwright/test';

/** Strikes keys that bear their own times, so that a busy test machine cannot make a scanner look like a hand. */
export async function keysOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  let at = 0;

  /** Each text is followed by Enter. `gap` is in milliseconds. */
  const typing =
    (gap: number) =>
    async (...texts: string[]) => {
      for (const text of texts) {
        at = Math.max(at + 1000, Date.now());
        for (const key of [...text.split(''), 'Enter']) {
          const sound = key === 'Enter' ? { text: '\r', code: key, windowsVirtualKeyCode: 13 } : { text: key };
          const timestamp = (at += gap) / 1000;
          await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, timestamp, ...sound });
          await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, timestamp });
        }
      }
    };

  /** An input method keeps every key, the Enter too, and then hands over the words that it made of them. */
  async function scanThroughPinyin(text: string, words: string) {
    at = Math.max(at + 1000, Date.now());
    const strike = (code: string, modifiers = 0) =>
      session.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Process',
        code,
        modifiers,
        timestamp: (at += 8) / 1000,
      });
    for (const [index, key] of text.split('').entries()) {
      const shift = /[A-Z]/.test(key) ? 8 : 0;
      await strike(/\d/.test(key) ? `Digit${key}` : key === '-' ? 'Minus' : `Key${key.toUpperCase()}`, shift);
      const end = index + 1;
      await session.send('Input.imeSetComposition', {
        text: text.slice(0, end),
        selectionStart: end,
        selectionEnd: end,
      });
    }
    await strike('Enter');
    await session.send('Input.insertText', { text: words });
  }
  return { scanThroughPinyin, typeFast: typing(70), scan: typing(8), scanSlowly: typing(90), type: typing(300) };
}
