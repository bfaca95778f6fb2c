// On Windows a virus scanner or the indexer holds a new file for a moment, and renaming or removing it fails meanwhile.
// This is JavaScript because the set-up script uses it before anything is built.

/** Milliseconds before each further try: about five seconds in all. */
const pauses = [20, 50, 100, 200, 400, 800, 1000, 1000, 1500];

/** A folder is "not empty" while a removed file in it is still held. */
const heldCodes = ['EPERM', 'EBUSY', 'EACCES', 'ENOTEMPTY'];

/** @param {unknown} error */
const isHeld = (error) => error instanceof Error && 'code' in error && heldCodes.includes(String(error.code));

/**
 * Renames or removes a file, trying again for as long as it may be only held: `retryWhileHeld(() => rename(from, to))`.
 * @template Result
 * @param {() => Promise<Result>} action
 * @returns {Promise<Result>}
 */
export async function retryWhileHeld(action) {
  for (const pause of pauses) {
    try {
      return await action();
    } catch (error) {
      if (!isHeld(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return action();
}

/**
 * The same, for code that has nothing else to do meanwhile. It blocks the thread.
 * @template Result
 * @param {() => Result} action
 * @returns {Result}
 */
export function retryWhileHeldSync(action) {
  for (const pause of pauses) {
    try {
      return action();
    } catch (error) {
      if (!isHeld(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return action();
}
