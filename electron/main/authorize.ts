import type { Outcome } from '@shared/system/desktop/ipc';
import type { Permission } from '@shared/core/permissions';
import type { Backend } from './backend';
import type { Vault } from './vault';

/** Asks the embedded server whether whoever is signed in to the console holds a permission. Being at the PC grants nothing. */
export async function authorize(backend: Backend, vault: Vault, permission: Permission): Promise<Outcome> {
  const token = await vault.read('token', backend.account);
  if (!token) return { ok: false, failure: { key: 'desktop.error.signInFirst' } };
  return backend.ask('authorize', { token, permission });
}
