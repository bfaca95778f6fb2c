import { once } from 'node:events';
import { join } from 'node:path';
import { BrowserWindow, app, session, utilityProcess, type UtilityProcess } from 'electron';
import log from 'electron-log/main';
import type {
  FromEmbedded,
  HostCall,
  HostInput,
  HostOutcome,
  HostRequest,
  HostedData,
  ToEmbedded,
} from '@shared/system/desktop/embedded';
import type { Outcome } from '@shared/system/desktop/ipc';
import { sendEvent } from './create-window';

/** A page may load at any time during the check, so the figure is repeated. */
const progressInterval = 500;
let repeating: NodeJS.Timeout | undefined;

/** Tells every window how far the database's check is. Null ends it. */
function showCheckProgress(percent: number | null) {
  if (percent === null && !repeating) return;
  function tellAll() {
    for (const window of BrowserWindow.getAllWindows()) sendEvent(window, 'checking', percent);
  }
  clearInterval(repeating);
  repeating = percent === null ? undefined : setInterval(tellAll, progressInterval);
  tellAll();
}

export type Started = Outcome<{ url: string; needsAdministrator: boolean }>;

/** Generous, because an upgrade backs the database up first. */
const startDeadline = 120_000;
const stopDeadline = 3000;
const longestBackOff = 10_000;

const stopped = { ok: false, failure: { key: 'desktop.error.serverStopped' } } as const;

function fork(script: string, serviceName: string, args: string[] = []) {
  const child = utilityProcess.fork(join(import.meta.dirname, script), args, {
    serviceName,
    stdio: 'pipe',
    env: { ...process.env, NODE_NO_WARNINGS: '1', NODE_COMPILE_CACHE: join(app.getPath('userData'), 'Server Cache') },
  });
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (chunk: Buffer) => log.info(`[${serviceName}]`, chunk.toString().trimEnd()));
  return child;
}

/** Runs one call in a separate process, which opens no database and exits once it has answered. */
export function askInOwnProcess<C extends HostCall>(call: C, input: HostInput<C>): Promise<HostOutcome<C>> {
  const child = fork('server-embedded.js', 'toolcrib-backups');
  const send = (message: ToEmbedded) => child.postMessage(message);
  let outcome: HostOutcome<C> = stopped;
  child.on('message', (message: FromEmbedded) => {
    if (message.type === 'done') outcome = message.outcome as HostOutcome<C>;
    send({ type: 'stop' });
  });
  send({ type: 'request', id: 1, request: { call, input } as HostRequest });
  return new Promise((resolve) => child.once('exit', () => resolve(outcome)));
}

interface Hosting extends HostedData {
  /** Only when the user has just asked for this folder. Otherwise a missing factory is reported, never replaced. */
  mayCreate: boolean;
  /** A demo does not go on by itself. */
  still: boolean;
  /** Called when it is back after dying or failing to start. */
  onRestart: () => void;
  /** Work on the database file that must end first. */
  after?: Promise<unknown>;
}

/** Runs the server in a utility process, and starts it again whenever it dies. */
export class EmbeddedServer {
  /** The latest start. Requests wait on it, so a restart only delays them. */
  started: Promise<Started>;

  private child: UtilityProcess | undefined;
  private stopping = false;
  private failures = 0;
  private readonly replies = new Map<number, (outcome: Outcome<unknown>) => void>();
  private readonly workers = new Map<number, UtilityProcess>();
  private lastRequest = 0;

  constructor(private readonly hosting: Hosting) {
    this.started = hosting.after?.then(() => this.launch()) ?? this.launch();
  }

  async ask(request: HostRequest): Promise<Outcome<unknown>> {
    const started = await this.started;
    if (!started.ok) return started;
    const id = (this.lastRequest += 1);
    const outcome = await new Promise<Outcome<unknown>>((resolve) => {
      this.replies.set(id, resolve);
      this.send({ type: 'request', id, request });
    });
    this.replies.delete(id);
    if (outcome.ok && request.call === 'createAdministrator') started.value.needsAdministrator = false;
    return outcome;
  }

  async stop() {
    this.stopping = true;
    await this.hosting.after;
    const { child } = this;
    if (!child) return;
    const timer = setTimeout(() => child.kill(), stopDeadline);
    this.send({ type: 'stop' });
    await once(child, 'exit');
    clearTimeout(timer);
  }

  /** Tells it to stop before this returns, and does not wait. */
  stopAtOnce() {
    this.stopping = true;
    this.send({ type: 'stop' });
  }

  private send(message: ToEmbedded) {
    this.child?.postMessage(message);
  }

  private launch(): Promise<Started> {
    if (this.stopping) return Promise.resolve(stopped);
    const child = (this.child = fork('server-embedded.js', 'toolcrib-server'));
    const launchedAt = Date.now();
    const setDeadline = () => setTimeout(() => child.kill(), startDeadline);
    let deadline = setDeadline();
    const { dataFolder, demo, mayCreate, still } = this.hosting;
    this.send({ type: 'start', dataFolder, demo, mayCreate, still });

    return new Promise((resolve) => {
      let wasReady = false;
      child.on('message', (message: FromEmbedded) => {
        if (message.type === 'ready') {
          wasReady = true;
          this.hosting.mayCreate = false;
          clearTimeout(deadline);
          resolve({ ok: true, value: { url: message.url, needsAdministrator: message.needsAdministrator } });
        } else if (message.type === 'failed') {
          resolve({ ok: false, failure: message.failure });
          child.kill();
        } else if (message.type === 'checking') {
          // A check that is killed only starts again, so it has no deadline.
          clearTimeout(deadline);
          if (message.percent === null) deadline = setDeadline();
          showCheckProgress(message.percent);
        } else this.receive(message);
      });
      child.once('exit', (code) => {
        clearTimeout(deadline);
        showCheckProgress(null);
        resolve(stopped);
        if (Date.now() - launchedAt > longestBackOff) this.failures = 0;
        this.afterExit(code, wasReady);
      });
    });
  }

  private receive(message: Exclude<FromEmbedded, { type: 'ready' | 'failed' | 'checking' }>) {
    const { id } = message;
    if (message.type === 'done') return this.replies.get(id)?.(message.outcome);
    if (message.type === 'findProxy') return void this.findProxy(id, message.url);
    if (message.type === 'stopWorker') return void this.workers.get(id)?.kill();

    const owner = this.child;
    const worker = fork('server-worker.js', 'toolcrib-worker', [message.folder]);
    this.workers.set(id, worker);
    worker.once('exit', () => {
      if (owner !== this.child) return;
      this.workers.delete(id);
      this.send({ type: 'workerEnded', id });
    });
  }

  private async findProxy(id: number, url: string) {
    const answer = await session.defaultSession.resolveProxy(url).catch(() => 'DIRECT');
    this.send({ type: 'proxyFound', id, answer });
  }

  private afterExit(code: number, wasReady: boolean) {
    this.child = undefined;
    for (const reply of this.replies.values()) reply(stopped);
    for (const worker of this.workers.values()) worker.kill();
    this.workers.clear();
    if (this.stopping) return;

    const delay = Math.min(200 * 2 ** this.failures, longestBackOff);
    this.failures += 1;
    log.warn(`The embedded server ended with code ${code}; starting it again in ${delay} ms`);
    const restarted = new Promise((resolve) => setTimeout(resolve, delay)).then(() => this.launch());
    // After a failed start, requests get that failure until the next attempt has ended.
    if (wasReady) this.started = restarted;
    void restarted.then(({ ok }) => {
      if (!wasReady) this.started = restarted;
      if (ok) this.hosting.onRestart();
    });
  }
}
