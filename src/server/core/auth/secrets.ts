import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

// In Electron's Node, `crypto.scrypt` blocks the calling thread although it takes a callback. So it runs in threads of our own.

interface Input {
  secret: string;
  salt: Buffer | string;
  cost: { N: number; r: number; p: number };
}

interface Job extends Input {
  resolve: (key: Buffer) => void;
  reject: (error: unknown) => void;
}

const program = `
  const { parentPort } = require('node:worker_threads');
  const { scryptSync } = require('node:crypto');
  parentPort.on('message', ({ secret, salt, cost }) => parentPort.postMessage(scryptSync(secret, salt, 32, cost)));`;

const mostThreads = Math.min(availableParallelism(), 4);
/** A thread takes some 30 MB, so one that has had nothing to do for this long ends. */
const idleTime = 5000;

/** They take turns, so that a shift that signs in does not hold up a new password, nor the reverse. */
const queues = { check: [] as Job[], make: [] as Job[] };
const turns = [queues.check, queues.make];
const idle = new Map<Worker, NodeJS.Timeout>();
let busy = 0;

const nextJob = () =>
  turns
    .reverse()
    .find((queue) => queue.length > 0)
    ?.shift();

function takeThread() {
  const [resting] = idle;
  if (!resting) return new Worker(program, { eval: true, execArgv: [] });
  const [thread, timer] = resting;
  clearTimeout(timer);
  idle.delete(thread);
  thread.ref();
  return thread;
}

function rest(thread: Worker) {
  thread.unref();
  idle.set(thread, setTimeout(() => idle.delete(thread) && void thread.terminate(), idleTime).unref());
}

async function runQueuedJobs() {
  busy += 1;
  for (let job = nextJob(); job; job = nextJob()) {
    const { resolve, reject, ...input } = job;
    try {
      const thread = takeThread();
      thread.postMessage(input);
      // An error ends the thread, and rejects this.
      const [key] = (await once(thread, 'message')) as [Uint8Array];
      rest(thread);
      resolve(Buffer.from(key));
    } catch (error) {
      reject(error);
    }
  }
  busy -= 1;
}

const scryptInThread = (purpose: keyof typeof queues, input: Input) =>
  new Promise<Buffer>((resolve, reject) => {
    queues[purpose].push({ ...input, resolve, reject });
    if (busy < mostThreads) void runQueuedJobs();
  });

/** One of OWASP's equivalent scrypt settings, the one that needs 16 MB. */
const cost = { N: 2 ** 14, r: 8, p: 5 };

export const stretch = (secret: string, salt: Buffer | string, options = cost, purpose: 'make' | 'check' = 'make') =>
  scryptInThread(purpose, { secret: secret.normalize('NFC'), salt, cost: options });

/** The hash names its own cost, so the cost can be raised without locking anyone out. */
export async function hashPassword(password: string, options = cost): Promise<string> {
  const salt = randomBytes(16);
  const key = await stretch(password, salt, options);
  return ['scrypt', options.N, options.r, options.p, salt.toString('base64'), key.toString('base64')].join('$');
}

export function costOf(hash: string) {
  const [, N, r, p] = hash.split('$');
  return { N: Number(N), r: Number(r), p: Number(p) };
}

/** With no hash it does the same work, so that the time taken does not tell which names exist. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [salt, expected] = hash?.split('$').slice(4) ?? [];
  if (!hash || !salt || !expected) return stretch(password, 'nobody', cost, 'check').then(() => false);
  const key = await stretch(password, Buffer.from(salt, 'base64'), costOf(hash), 'check');
  return timingSafeEqual(key, Buffer.from(expected, 'base64'));
}

export const newToken = (bytes = 32) => randomBytes(bytes).toString('base64url');

/** Tokens are long and random, so a fast hash is enough to make the stored form useless. */
export const digest = (value: string | Uint8Array) => createHash('sha256').update(value).digest('base64url');
