import type { OnAttempt } from '@renderer/kit/form/use-route-form';
import { beep } from '@renderer/kit/inputs/beep';

/** A worker who leaves this soon after a refusal has not read it. */
const readingTime = 2000;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Enter and then F12, or the next badge, is quicker than the server. What was entered must be booked, or its refusal seen. */
export function watchRefusals() {
  let pending: Promise<unknown> = Promise.resolve();
  let latest: { text: string; at: number; pointedOut?: boolean } | undefined;

  const onAttempt: OnAttempt = (refusal) => {
    const noted = refusal.then((text) => text && (latest = { text, at: performance.now() }));
    pending = Promise.allSettled([pending, noted]);
  };

  return {
    onAttempt,

    onFormAttempt: ((refusal) => {
      onAttempt(refusal);
      void refusal.then((text) => text && beep('refusal'));
    }) satisfies OnAttempt,

    /** Waits for the attempts so far and for those that they lead to. Gives a refusal that nobody can have read. */
    async unread(this: void) {
      const asked = performance.now();
      for (let awaited; awaited !== pending; await nextTask()) await (awaited = pending);
      if (!latest || latest.at < asked - (latest.pointedOut ? 0 : readingTime)) return undefined;
      latest.pointedOut = true;
      return latest.text;
    },
  };
}
