import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { retryWhileHeldSync } from '@shared/core/held-files.mjs';

export const maxLogBytes = 1024 * 1024;

/** Newest first. */
export const logFiles = (folder: string) =>
  ['main.log', 'main.1.log', 'main.2.log', 'main.3.log', 'main.4.log'].map((name) => join(folder, name));

/** Moves each log one place down, over the oldest. */
export function rotateLogs(folder: string) {
  logFiles(folder).reduceRight((older, newer) => {
    if (existsSync(newer)) retryWhileHeldSync(() => renameSync(newer, older));
    return newer;
  });
}

const hidden = '[hidden]';

const shapes: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(-----END [A-Z ]*PRIVATE KEY-----|$)/g, hidden],
  [/\b(Bearer|Basic) [\w.~+/=-]+/gi, `$1 ${hidden}`],
  // The user and password in an address.
  [/(:\/\/)[^\s/"']+@/g, `$1${hidden}@`],
  // A named value, in JSON, in a query or as Node prints an object.
  [
    /((?:password|pwd|passphrase|secret|token|cookie|\bpin)\w*\\?["']?\s*[:=]\s*)(\\".*?\\"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s&,}]+)/gi,
    `$1${hidden}`,
  ],
  // The length of our own tokens.
  [/(?<![\w-])[\w-]{43}(?![\w-])/g, hidden],
];

/** Nothing logs a secret on purpose. This is for the error message that quotes one. */
export function redact(text: string, known: readonly string[]): string {
  const withoutKnown = known.filter(Boolean).reduce((rest, secret) => rest.replaceAll(secret, hidden), text);
  return shapes.reduce((rest, [shape, replacement]) => rest.replace(shape, replacement), withoutKnown);
}
