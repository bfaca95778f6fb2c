import type { HostCall, HostRequest } from '@shared/desktop/embedded';
import type { Connection, IpcInput, IpcOutput } from '@shared/desktop/ipc';
import { EmbeddedServer, type Started } from './embedded-server';
import { apiBaseOf, parseAddress, testServer } from './remote-server';

/** The server that the windows talk to: the embedded one, or one on the network. */
export class Backend {
  private embedded: EmbeddedServer | undefined;

  constructor(
    public connection: Connection | null,
    public dataFolder: string,
  ) {
    if (connection && connection.kind !== 'remote')
      this.embedded = new EmbeddedServer(dataFolder, connection.kind === 'demo', false);
  }

  /** The name that this connection's secrets are kept under. */
  get account(): string {
    return this.connection?.kind === 'remote' ? this.connection.url : `local:${this.connection?.kind}`;
  }

  /** Undefined for a server on the network. */
  started = (): Promise<Started> | undefined => this.embedded?.started;

  async apiBase(): Promise<string | undefined> {
    if (this.connection?.kind === 'remote') return apiBaseOf(this.connection.url);
    const started = await this.started();
    return started?.ok ? apiBaseOf(started.value.url) : undefined;
  }

  /** Changes to another server, but only once that one answers. Until then, and if it does not, nothing changes. */
  async connect(connection: Connection, dataFolder: string): Promise<IpcOutput<'connect'>> {
    if (connection.kind === 'remote') {
      const tested = await testServer(connection.url);
      if (!tested.ok) return tested;
      await this.replace({ kind: 'remote', url: parseAddress(connection.url) ?? connection.url }, undefined);
      return { ok: true, value: { needsAdministrator: false } };
    }

    const server = new EmbeddedServer(dataFolder, connection.kind === 'demo', true);
    const started = await server.started;
    if (!started.ok) return server.stop().then(() => started);
    this.dataFolder = dataFolder;
    await this.replace(connection, server);
    return { ok: true, value: { needsAdministrator: started.value.needsAdministrator } };
  }

  /** Passes a call on to the embedded server. */
  async ask<C extends HostCall>(call: C, input: IpcInput<C>): Promise<IpcOutput<C>> {
    const outcome = await this.embedded?.ask({ call, input } as HostRequest);
    return (outcome ?? { ok: false, failure: { key: 'desktop.error.notHosted' } }) as IpcOutput<C>;
  }

  stop = async () => this.embedded?.stop();

  private async replace(connection: Connection, server: EmbeddedServer | undefined) {
    const previous = this.embedded;
    [this.connection, this.embedded] = [connection, server];
    await previous?.stop();
  }
}
