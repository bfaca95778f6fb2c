/** Settles as `work` does, unless that takes too long: then as `late` does. The work itself goes on. */
export function withTimeout<T>(milliseconds: number, work: Promise<T>, late: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<void>((resolve) => {
    // If this process was the slow one, the answer is already waiting, and is read before an immediate runs.
    timer = setTimeout(() => setImmediate(resolve), milliseconds);
  });
  const inTime = work.then((value) => ({ value })).finally(() => clearTimeout(timer));
  return Promise.race([inTime, overdue]).then((first) => (first ? first.value : late()));
}
