import { networkInterfaces } from 'node:os';
import { powerSaveBlocker } from 'electron';
import log from 'electron-log/main';
import type { Message } from '@shared/core/i18n/messages';
import { isBlockedPort } from '@shared/system/desktop/blocked-ports';
import type { HostOutcome } from '@shared/system/desktop/embedded';
import type { Outcome } from '@shared/system/desktop/ipc';
import type { SharingState } from '@shared/system/desktop/this-pc';
import { lanAddresses } from './addresses';
import type { Backend } from './backend';
import type { Settings } from './settings';

type Choice = Omit<SharingState, 'addresses' | 'fingerprint' | 'visitor' | 'failure' | 'refusal'>;

/** Just after log-on, the port may still be taken, or the certificate's disk not yet mounted. */
const retryInterval = 15_000;

/** "Share with the workshop": has the embedded server listen on the network too, and keeps it so. */
export class Sharing {
  onChange: () => void = () => undefined;

  /** Undefined until the server has been asked. */
  private outcome: HostOutcome<'share'> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private retry: NodeJS.Timeout | undefined;
  private sleepBlocker: number | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly backend: Backend,
  ) {}

  /** Never for the demo, whose passwords are public. */
  isOn = () => this.settings.get('sharing').on && this.backend.connection?.kind === 'factory';

  state(): Omit<SharingState, 'visitor' | 'refusal'> {
    const choice = this.settings.get('sharing');
    const outcome = this.isOn() ? this.outcome : undefined;
    return {
      ...choice,
      on: this.isOn(),
      addresses: outcome?.ok ? lanAddresses(networkInterfaces(), choice.port) : null,
      fingerprint: outcome?.ok ? outcome.value.fingerprint : null,
      failure: outcome?.ok === false ? outcome.failure : null,
    };
  }

  async visitor() {
    const outcome = this.isOn() ? await this.backend.ask('lastVisitor', null) : undefined;
    return outcome?.ok ? outcome.value : null;
  }

  /** Why nothing is shared although it should be, once the attempts under way have ended. */
  failure = (): Promise<Message | null> => this.queue.then(() => this.state().failure);

  /** Applies the saved choice to a server that has just started. */
  resume = () =>
    this.enqueue(async () => this.settle(this.isOn() ? await this.apply(this.settings.get('sharing')) : undefined));

  /** A choice that does not work is not saved, and leaves the one before it in force. */
  change = (choice: Choice): Promise<Outcome> =>
    this.enqueue(async () => {
      const outcome = await this.apply(choice);
      if (!outcome.ok) return outcome;
      this.settings.set({ sharing: choice });
      this.settle(outcome);
      return { ok: true, value: null };
    });

  private async apply({ on, port, tls, plainWall, certificate, key }: Choice): Promise<HostOutcome<'share'>> {
    if (!on) return this.backend.ask('share', null);
    if (isBlockedPort(port)) return { ok: false, failure: { key: 'desktop.error.portBlocked', params: { port } } };
    if (!tls) return this.backend.ask('share', { port, plainWall });
    if (!certificate || !key) return { ok: false, failure: { key: 'desktop.error.tlsIncomplete' } };
    return this.backend.ask('share', { port, plainWall, tls: { certificate, key } });
  }

  private settle(outcome: HostOutcome<'share'> | undefined) {
    if (outcome?.ok === false && this.outcome?.ok !== false) log.warn('Sharing failed:', outcome.failure);
    this.outcome = outcome;
    clearTimeout(this.retry);
    if (outcome?.ok === false) this.retry = setTimeout(() => void this.resume(), retryInterval);

    // A server that dozes off takes the whole workshop with it.
    if (this.sleepBlocker !== undefined) powerSaveBlocker.stop(this.sleepBlocker);
    this.sleepBlocker = this.isOn() ? powerSaveBlocker.start('prevent-app-suspension') : undefined;
    this.onChange();
  }

  private enqueue<Result>(action: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(action);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
