// A job and its answer travel as files in a private folder, which works the same for a child and a utility process.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Language } from '@shared/i18n/languages';
import type { Settings } from '@shared/system/parameters';
import type { Actor } from '../auth/actor';
import type { DatabaseLocation } from '../db/database';
import type { Refusal } from '../refusal';

export interface Job {
  location: DatabaseLocation;
  route: string;
  input: Record<string, unknown>;
  actor: Actor;
  orgIds: readonly number[] | null;
  ownerId: number | null;
  now: number;
  language: Language;
  settings: Settings;
}

export type Answer = { output: unknown } | { refusal: Pick<Refusal, 'key' | 'params' | 'details'>; stack?: string };

interface Files {
  job: Job;
  answer: Answer;
}

export const putFile = <Name extends keyof Files>(folder: string, name: Name, value: Files[Name]) =>
  writeFile(join(folder, name), serialize(value));

export const takeFile = async <Name extends keyof Files>(folder: string, name: Name) =>
  deserialize(await readFile(join(folder, name))) as Files[Name];
