// A job and its answer travel as files in a private folder, which works the same for a child and a utility process.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Language } from '@shared/core/i18n/languages';
import type { Actor } from '../auth/actor';
import type { Settings } from '../context';
import type { DatabaseLocation } from '../db/database';
import type { Layout, SheetRequest } from '../excel/layout';
import type { Refusal } from '../refusal';

/** One route's handler. */
export interface ReadJob {
  route: string;
  input: Record<string, unknown>;
  actor: Actor;
  orgIds: readonly number[] | null;
  ownerId: number | null;
  now: number;
  language: Language;
  settings: Settings;
}

/** The reading of an uploaded file. */
export interface SheetJob {
  bytes: Uint8Array;
  layout: Layout;
  request?: SheetRequest;
}

/** The check of an uploaded PDF or picture. */
export interface DocumentJob {
  document: Uint8Array;
  name: string;
}

/** A checked copy of a SQLite file. */
export interface CopyJob {
  copyFrom: string;
  copyTo: string;
}

export type Job = ReadJob | SheetJob | DocumentJob | CopyJob;

type Answer = { output: unknown } | { refusal: Pick<Refusal, 'key' | 'params' | 'details'>; stack?: string };

interface Files {
  job: Job & { location: DatabaseLocation; memoryMegabytes: number };
  answer: Answer;
}

export const putFile = <Name extends keyof Files>(folder: string, name: Name, value: Files[Name]) =>
  writeFile(join(folder, name), serialize(value));

export const takeFile = async <Name extends keyof Files>(folder: string, name: Name) =>
  deserialize(await readFile(join(folder, name))) as Files[Name];

/** Holds a number from 0 to 1, as text. */
export const progressFile = (folder: string) => join(folder, 'progress');
