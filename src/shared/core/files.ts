import * as z from 'zod';
import { contractsOf, download } from './api/contracts';
import { text } from './api/values';

const { route } = contractsOf('kit');

export const megabyte = 1024 * 1024;
export const maxImageBytes = 5 * megabyte;
export const maxImportBytes = 10 * megabyte;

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
