import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createVault } from '../../electron/main/vault';
import { scratchFolder } from '../support/databases';

const refuse = () => Promise.reject(new Error('refused'));
const lockedKeyStore = async () => ({
  getPassword: async () => 'an older token',
  setPassword: refuse,
  deletePassword: refuse,
});

const scramble = (bytes: Buffer) => Buffer.from(bytes.map((byte) => byte ^ 0x5a));
const systemWith = (backend) => ({
  isEncryptionAvailable: () => true,
  getSelectedStorageBackend: () => backend,
  encryptString: (text) => scramble(Buffer.from(text)),
  decryptString: (bytes) => scramble(bytes).toString(),
});

test('when the key store refuses a write, the token goes to a file that the system encrypts', async () => {
  const parts = {
    keyStore: lockedKeyStore,
    safeStorage: systemWith('kwallet6'),
    folder: scratchFolder(),
    onError() {},
  };

  expect(await createVault(parts).write('token', 'local:demo', 'secret')).toBe('encryptedFile');

  expect(readFileSync(join(parts.folder, readdirSync(parts.folder)[0]), 'utf8')).not.toContain('secret');
  expect(await createVault(parts).read('token', 'local:demo')).toBe('secret');
  await createVault(parts).write('token', 'local:demo', null);
  expect(readdirSync(parts.folder)).toEqual([]);
});

test('with no key store and no real encryption, the token stays in memory and touches no file', async () => {
  const parts = { keyStore: refuse, safeStorage: systemWith('basic_text'), folder: scratchFolder(), onError() {} };
  const vault = createVault(parts);

  expect(await vault.write('token', 'local:demo', 'secret')).toBe('memory');

  expect(await vault.read('token', 'local:demo')).toBe('secret');
  expect(await vault.read('token', 'local:factory')).toBeNull();
  expect(readdirSync(parts.folder)).toEqual([]);
});

test('a key store that fails a read is asked again', async () => {
  const answers = [refuse, async () => 'paired'];
  const keyStore = async () => ({
    getPassword: () => answers.shift()?.(),
    setPassword: refuse,
    deletePassword: refuse,
  });
  const vault = createVault({ keyStore, safeStorage: systemWith('basic_text'), folder: scratchFolder(), onError() {} });

  expect([await vault.read('screen', 'local:demo'), await vault.read('screen', 'local:demo')]).toEqual([
    null,
    'paired',
  ]);
});
