import { Button, Flex } from 'antd';
import { exportProgress } from '@shared/core/files';
import type { Route, Sent } from '@shared/core/api/route';
import { call, newKey } from '../api/call';
import { download, type Download } from '../api/download';
import { host } from '../host/current';
import { currentBackend } from '../state/backend';
import { feedback } from '../state/feedback';
import { translate } from '../state/i18n';
import { onSittingEnd } from '../state/session';

function announceSaved(id: number, name: string) {
  const { message, notification } = feedback();
  const key = `saved ${id}`;
  async function reveal(how: 'open' | 'showInFolder') {
    notification.destroy(key);
    const outcome = await host.desktop?.revealSavedFile({ id, how });
    if (outcome?.ok === false) message.error(translate(outcome.failure.key, outcome.failure.params));
  }
  const actions = (
    <Flex gap={8}>
      <Button onClick={() => reveal('showInFolder')}>{translate('kit.showInFolder')}</Button>
      <Button type="primary" onClick={() => reveal('open')}>
        {translate('kit.open')}
      </Button>
    </Flex>
  );
  notification.success({
    key,
    title: translate('kit.saved', { name }),
    actions,
    duration: 10,
  });
}

/** Asks where to save. If saving fails, the bytes are kept and the user may try again or choose another name. */
export async function saveFile({ name, bytes }: Download): Promise<void> {
  const result = await host.saveFile(name, bytes);
  if (result.status === 'saved') announceSaved(result.id, result.name);
  if (result.status !== 'failed') return;

  const content = translate(result.failure.key, result.failure.params);
  const question = feedback().modal.confirm({
    title: translate('kit.notSaved'),
    content,
    okText: translate('kit.saveAgain'),
  });
  const stopWatching = onSittingEnd(question.destroy);
  const again = await question;
  stopWatching();
  if (again) await saveFile({ name, bytes });
}

const progressInterval = 700;

/** Asks the server how far it has come, until `over` says that the file is arriving. */
async function followProgress(key: string, over: () => boolean, show: (fraction: number, waiting: boolean) => void) {
  while (currentBackend().has(exportProgress)) {
    await new Promise((resolve) => setTimeout(resolve, progressInterval));
    if (over()) return;
    const progress = await call(exportProgress, { key }, { quiet: true, background: true, debounce: false }).catch(
      () => null,
    );
    if (progress && !over()) show(progress.fraction, progress.waiting);
  }
}

/** Fetches a route's file, with a way to cancel while it waits, and saves it. */
export async function downloadAndSave<R extends Route>(route: R, input: Sent<R>, defaultName?: string) {
  const cancelled = new AbortController();
  // A large export takes minutes, and is not for whoever signs in meanwhile.
  const stopWatching = onSittingEnd(() => cancelled.abort());
  const { message } = feedback();
  const key = newKey();
  function show(fraction: number, waiting = false) {
    const content = (
      <>
        {translate(waiting ? 'kit.exportWaiting' : 'kit.downloading')}
        {fraction > 0 && ` ${Math.floor(fraction * 100)}%`}
        <Button type="link" size="small" onClick={() => cancelled.abort()}>
          {translate('common.cancel')}
        </Button>
      </>
    );
    message.loading({ key, content, duration: 0 });
  }
  show(0);
  let [built, answered] = [0, false];
  void followProgress(
    key,
    () => answered,
    (fraction, waiting) => show((built = Math.max(built, fraction)), waiting),
  );
  function onProgress(received: number) {
    answered = true;
    show(built + (1 - built) * received);
  }
  const fetching = download(route, input, { signal: cancelled.signal, defaultName, progressKey: key, onProgress });
  const file = await fetching.finally(() => {
    answered = true;
    stopWatching();
    message.destroy(key);
  });
  await saveFile(file);
}
