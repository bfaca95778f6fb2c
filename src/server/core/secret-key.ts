// Encrypts the secrets that the server must read again. The key is never in the database, so no backup holds it.
import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from './refusal';

export const shortestKey = 32;

const cipher = 'aes-256-gcm';
const encryptedForm = /^aes-256-gcm\$([\w-]{16})\$([\w-]{22})\$([\w-]+)$/;

const isEncrypted = (stored: string) => encryptedForm.test(stored);

export const keyFileIn = (folder: string) => join(folder, 'secret.key');

const bytesOf = (key: string) => createHash('sha256').update(key).digest();

export function encryptWith(key: string, secret: string) {
  const nonce = randomBytes(12);
  const encrypting = createCipheriv(cipher, bytesOf(key), nonce);
  const body = Buffer.concat([encrypting.update(secret, 'utf8'), encrypting.final()]);
  return [cipher, ...[nonce, encrypting.getAuthTag(), body].map((part) => part.toString('base64url'))].join('$');
}

export function decryptWith(key: string | undefined, stored: string) {
  const [nonce, tag, body] = (encryptedForm.exec(stored) ?? []).slice(1).map((part) => Buffer.from(part, 'base64url'));
  if (!nonce || !tag || !body) return stored;
  if (!key) return undefined;
  try {
    const decrypting = createDecipheriv(cipher, bytesOf(key), nonce).setAuthTag(tag);
    return Buffer.concat([decrypting.update(body), decrypting.final()]).toString();
  } catch {
    return undefined;
  }
}

function contentOf(file: string) {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return undefined;
  }
}

const pinKeyOf = (key: string) => createHmac('sha256', key).update('PINs').digest('hex');

export interface KeySource {
  /** Where the key file is, or is made when the first secret is stored. */
  folder: string;
  /** A key that replicas share. It takes the file's place. */
  given?: string;
}

export function secretKeyOf({ folder, given }: KeySource) {
  const file = keyFileIn(folder);
  let kept: string | undefined;

  function fromFile() {
    const content = kept ?? contentOf(file);
    if (content && content.length >= shortestKey) kept = content;
    return kept;
  }

  function create() {
    const key = randomBytes(32).toString('hex');
    try {
      mkdirSync(folder, { recursive: true });
      // Only an empty file, which a power cut can leave, is replaced. One that cannot be read may be a good key.
      writeFileSync(file, `${key}\n`, { mode: 0o600, flag: contentOf(file) === '' ? 'w' : 'wx', flush: true });
    } catch (error) {
      throw new Refusal('channel.error.noKey', { file, cause: (error as NodeJS.ErrnoException).code ?? '' });
    }
    return (kept = key);
  }

  const encrypt = (secret: string) => secret && encryptWith(given ?? fromFile() ?? create(), secret);
  /** Undefined if another key encrypted it. What was stored in the clear comes back as it is. */
  const decrypt = (stored: string) => decryptWith(given ?? fromFile(), stored);

  /** Brings under this key what is in the clear, or under the file's key that a given one has replaced. */
  function adopt(stored: string) {
    if (isEncrypted(stored) && decrypt(stored) !== undefined) return stored;
    const secret = decryptWith(fromFile(), stored);
    return secret === undefined ? stored : encrypt(secret);
  }

  /** PINs have a key of their own, derived from this one. So a copy of theirs opens no other secret. */
  const pins = {
    key: () => pinKeyOf(given ?? fromFile() ?? create()),
    decrypt: (stored: string): string | undefined => decryptWith((given ?? fromFile()) && pins.key(), stored),
    /** The file's, if a given key has taken its place. */
    replacedKey() {
      const replaced = given && fromFile();
      return replaced && pinKeyOf(replaced);
    },
  };

  return { encrypt, decrypt, adopt, pins };
}

export type SecretKey = ReturnType<typeof secretKeyOf>;
