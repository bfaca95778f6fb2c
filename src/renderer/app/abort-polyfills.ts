AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('The time is up.', 'TimeoutError')), milliseconds);
  return controller.signal;
};

AbortSignal.any ??= (signals) => {
  const controller = new AbortController();
  function abort() {
    controller.abort(signals.find(({ aborted }) => aborted)?.reason);
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
  for (const signal of signals) signal.addEventListener('abort', abort);
  if (signals.some(({ aborted }) => aborted)) abort();
  return controller.signal;
};
