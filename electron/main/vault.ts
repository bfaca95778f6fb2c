import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SafeStorage } from 'electron';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import type { SecretName, SecretPlace } from '@shared/system/desktop/ipc';

interface KeyStore {
  getPassword(service: string, account: string): Promise<string | null>;
  setPassword(service: string, account: string, password: string): Promise<void>;
  deletePassword(service: string, account: string): Promise<boolean>;
}

interface VaultParts {
  /** Loading keytar itself fails where the system has no key store library. */
  keyStore: () => Promise<KeyStore>;
  safeStorage: Pick<SafeStorage, 'isEncryptionAvailable' | 'encryptString' | 'decryptString'> &
    Partial<Pick<SafeStorage, 'getSelectedStorageBackend'>>;
  folder: string;
  onError: (error: unknown) => void;
}

/** The key store's service names. The account is the connection: `local:demo`, `local:factory` or a server's address. */
const services: Record<SecretName, string> = {
  token: 'toolcrib',
  remembered: 'toolcrib-password',
  screen: 'toolcrib-screen',
  counter: 'toolcrib-counter',
};

/** A key store can wait for ever on an unlock prompt that nobody sees. */
const keyStoreTimeout = 10_000;

/** Keeps secrets in the system key store; failing that, in a file that the system encrypts; failing that, in memory. */
export function createVault({ keyStore, safeStorage, folder, onError }: VaultParts) {
  const memory = new Map<string, string | null>();
  const fileOf = (id: string) => join(folder, createHash('sha256').update(id).digest('hex'));

  // On Linux without a key store, safeStorage "encrypts" with a password that is in Chromium's source.
  const reallyEncrypts = () =>
    safeStorage.isEncryptionAvailable() && safeStorage.getSelectedStorageBackend?.() !== 'basic_text';

  async function attempt<T>(action: () => Promise<T>): Promise<{ value: T } | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const gaveUp = new Promise<never>(
      (_, reject) => (timer = setTimeout(() => reject(new Error('The key store did not answer')), keyStoreTimeout)),
    );
    try {
      return { value: await Promise.race([action(), gaveUp]) };
    } catch (error) {
      onError(error);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Undefined if the store failed, rather than having no such secret. */
  async function readStored(name: SecretName, account: string, id: string) {
    // The file exists only if the latest write could not use the key store, so it is the newer of the two.
    const encrypted = await readFile(fileOf(id)).catch(() => undefined);
    if (encrypted) return (await attempt(async () => safeStorage.decryptString(encrypted)))?.value;
    return (await attempt(async () => (await keyStore()).getPassword(services[name], account)))?.value;
  }

  return {
    async read(name: SecretName, account: string): Promise<string | null> {
      const id = `${name} ${account}`;
      const stored = memory.has(id) ? undefined : await readStored(name, account, id);
      // A key store that is still locked just after log-on is asked again next time.
      if (stored !== undefined && !memory.has(id)) memory.set(id, stored);
      return memory.get(id) ?? null;
    },

    /** Null erases the secret. */
    async write(name: SecretName, account: string, value: string | null): Promise<SecretPlace> {
      const id = `${name} ${account}`;
      memory.set(id, value);
      await attempt(() => retryWhileHeld(() => rm(fileOf(id), { force: true })));

      const inKeyStore = await attempt(async () => {
        const store = await keyStore();
        await (value === null
          ? store.deletePassword(services[name], account)
          : store.setPassword(services[name], account, value));
      });
      if (inKeyStore) return 'keyStore';
      if (value === null || !reallyEncrypts()) return 'memory';

      const inFile = await attempt(async () => {
        await mkdir(folder, { recursive: true });
        await writeFile(fileOf(id), safeStorage.encryptString(value), { mode: 0o600 });
      });
      return inFile ? 'encryptedFile' : 'memory';
    },
  };
}

export type Vault = ReturnType<typeof createVault>;
