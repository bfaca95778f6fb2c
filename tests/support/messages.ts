import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '@shared/core/i18n/languages';

const leaves = (key: string, value: unknown): [string, string][] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([name, inner]) => leaves(`${key}.${name}`, inner))
    : [[key, typeof value === 'string' ? value : '']];

/** Every text of a language, by its full key. */
export function messagesOf(language: Language): Map<string, string> {
  const folder = join('locales', language);
  return new Map(
    readdirSync(folder).flatMap((file) =>
      Object.entries(JSON.parse(readFileSync(join(folder, file), 'utf8'))).flatMap(([area, texts]) =>
        leaves(area, texts),
      ),
    ),
  );
}

export const chinese = /\p{Script=Han}/u;
export const placeholder = /\{\{.*?\}\}/g;
