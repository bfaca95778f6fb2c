import type { Permission } from '@shared/core/permissions';
import type { HostCall, HostInput, HostOutcome, HostRequest, HostedData } from '@shared/system/desktop/embedded';
import type { Connection, IpcOutput, Outcome } from '@shared/system/desktop/ipc';
import { EmbeddedServer, type Started } from './embedded-server';
import { apiBaseOf, type Api, type RemoteServers } from './remote-server';
import type { Vault } from './vault';

/** The server that the windows talk to: the embedded one, or one on the network. */
export class Backend {
  /** Called when another server is in use, or the embedded one has started anew. */
  onChange: () => void = () => undefined;

  private embedded: EmbeddedServer | undefined;
  private pause: Promise<unknown> | undefined;

  constructor(
    public connection: Connection | null,
    public dataFolder: string,
    readonly remote: RemoteServers,
    /** A demo does not go on by itself. */
    private readonly still = false,
  ) {
    if (this.hosted) this.embedded = this.host(this.hosted, false);
  }

  /** Undefined unless the server is the embedded one. */
  get hosted(): HostedData | undefined {
    const { connection, dataFolder } = this;
    return connection && connection.kind !== 'remote' ? { dataFolder, demo: connection.kind === 'demo' } : undefined;
  }

  /** The name that this connection's secrets are kept under. */
  get account(): string {
    if (this.connection?.kind !== 'remote') return `local:${this.connection?.kind}`;
    const { url } = this.connection;
    // A pinned server is the same under either scheme, so a counter that was paired over http:// stays paired.
    return this.remote.isPinned(url) ? url.replace(/^https:/, 'http:') : url;
  }

  /** Undefined for a server on the network. */
  started = (): Promise<Started> | undefined => this.embedded?.started;

  /** What the user must decide before the chosen server is used. */
  question = async () => (this.connection?.kind === 'remote' ? this.remote.questionAbout(this.connection.url) : null);

  async api(): Promise<Api | undefined> {
    if (this.connection?.kind === 'remote') return this.remote.api(this.connection.url);
    const started = await this.started();
    return started?.ok ? { base: apiBaseOf(started.value.url), fetch } : undefined;
  }

  /** Changes to another server, but only once that one answers. Until then, and if it does not, nothing changes. */
  async connect(connection: Connection, dataFolder: string): Promise<IpcOutput<'connect'>> {
    if (connection.kind === 'remote') {
      const tested = await this.remote.test(connection.url);
      if (!tested.ok) return tested;
      await this.replace({ kind: 'remote', url: tested.value.address }, undefined);
      return { ok: true, value: { needsAdministrator: false } };
    }

    // The database's own server is running, and a second one would be refused.
    const running = this.hosted && (await this.started());
    if (running?.ok && connection.kind === this.connection?.kind && dataFolder === this.dataFolder)
      return { ok: true, value: { needsAdministrator: running.value.needsAdministrator } };

    const server = this.host({ dataFolder, demo: connection.kind === 'demo' }, true);
    const started = await server.started;
    // A folder that holds only backups is taken, so that they are offered, unless a factory is running.
    const offersBackup =
      !started.ok &&
      started.failure.key === 'desktop.error.databaseMissing' &&
      !(running?.ok && this.connection?.kind === 'factory');
    if (!started.ok && !offersBackup) return server.stop().then(() => started);
    this.dataFolder = dataFolder;
    await this.replace(connection, server);
    return { ok: true, value: { needsAdministrator: started.ok && started.value.needsAdministrator } };
  }

  /** Passes a call on to the embedded server. */
  async ask<C extends HostCall>(call: C, input: HostInput<C>): Promise<HostOutcome<C>> {
    const outcome = await this.embedded?.ask({ call, input } as HostRequest);
    return (outcome ?? { ok: false, failure: { key: 'desktop.error.notHosted' } }) as HostOutcome<C>;
  }

  /** Stops the embedded server for as long as `action` takes. The windows' requests wait meanwhile. */
  async whileStopped<Result>(hosted: HostedData, action: () => Promise<Result>): Promise<Result> {
    const result = this.stop().then(action);
    this.pause = result.catch(() => undefined);
    const { started } = (this.embedded = this.host(hosted, false));
    await started;
    this.onChange();
    return result;
  }

  stop = async () => this.embedded?.stop();
  stopAtOnce = () => this.embedded?.stopAtOnce();

  private host(data: HostedData, mayCreate: boolean) {
    return new EmbeddedServer({
      ...data,
      mayCreate,
      still: this.still,
      onRestart: () => this.onChange(),
      after: this.pause,
    });
  }

  private async replace(connection: Connection, server: EmbeddedServer | undefined) {
    const previous = this.embedded;
    [this.connection, this.embedded] = [connection, server];
    await previous?.stop();
    this.onChange();
  }
}

/** Asks the embedded server whether whoever is signed in to the console holds a permission. Being at the PC grants nothing. */
export async function authorize(backend: Backend, vault: Vault, permission: Permission): Promise<Outcome> {
  const token = await vault.read('token', backend.account);
  if (!token) return { ok: false, failure: { key: 'desktop.error.signInFirst' } };
  return backend.ask('authorize', { token, permission });
}
