import * as z from 'zod';
import { contractsOf, download } from './api/contracts';
import { text } from './api/values';

const { route } = contractsOf('kit');

export const megabyte = 1024 * 1024;
export const maxImageBytes = 5 * megabyte;
export const maxImportBytes = 10 * megabyte;

/** What the console can show and print, each by its usual extension. */
export const documentTypes = ['pdf', 'png', 'jpg'] as const;
export type DocumentType = (typeof documentTypes)[number];

/** A file in a multipart body. */
export const upload = z.file();

export const files = {
  uploadImage: route({
    method: 'POST',
    path: '/file/upload',
    permission: 'signedIn',
    scope: 'factory',
    body: 'multipart',
    log: 'add',
    input: z.object({ file: upload }),
    output: z.object({ name: z.string(), url: z.string() }),
  }),
  /** Open, since an `img` element sends no token. The key is random and cannot be guessed. */
  image: route({
    method: 'GET',
    path: '/file/image/:key',
    permission: 'public',
    scope: 'factory',
    reply: 'file',
    input: z.object({ key: text(64) }),
    output: download,
  }),
};

/** How far the caller's export has come. `key` is what they sent in its `X-Progress-Key` header. */
export const exportProgress = route({
  method: 'GET',
  path: '/file/progress/:key',
  openTo: ['supplier'],
  permission: 'signedIn',
  scope: 'factory',
  passive: true,
  input: z.object({ key: text(64) }),
  /** Null if this server is not running it. */
  output: z.object({ waiting: z.boolean(), fraction: z.number() }).nullable(),
});
