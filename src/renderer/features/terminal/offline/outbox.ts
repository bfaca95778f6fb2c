// Every output report is stored first, and forgotten only once the server has answered for it.
import { create } from 'zustand';
import { ApiError, messageOf } from '@renderer/api/error';
import { call, newKey } from '../api/call';
import { queryClient } from '../api/queries';
import { useAccount, useSession } from '../api/session';
import { t } from '../api/texts';
import { showResult } from '../kit/Result';
import { routes } from './routes';
import { serverClock } from './server-clock';
import { allUnsent, forget, keep, useDevice, type Unsent } from './unsent';

type Outcome = { kept: true } | { kept: false; lotCode: string | null };

/** How long someone waits at the screen for a network that hangs. */
const patience = 4000;

interface Sending {
  /** The report whose author is waiting for the answer. */
  awaited?: { key: string; resolve: (outcome: Outcome) => void; reject: (refusal: ApiError) => void };
  /** The server answered, but could not take this one. */
  stuck?: { key: string; cause: string };
  /** How many kept reports have been booked in the last moments. */
  booked: number;
}

export const useSending = create<Sending>(() => ({ booked: 0 }));

const awaiting = (key: string) => {
  const { awaited } = useSending.getState();
  return awaited?.key === key ? awaited : undefined;
};

/** The keys that this tab has made, and whether each has left it yet. */
const tried = new Map<string, boolean>();

/** Another tab's newest report is left to that tab, whose author may be waiting for the answer. */
const isAnotherTabs = ({ key, ownTime }: Unsent) => !tried.has(key) && Math.abs(Date.now() - ownTime) < patience;

const isRecorded = ({ reply }: ApiError) => !!(reply.data as { recorded?: boolean } | undefined)?.recorded;

/** False if it has to wait. */
async function send(unsent: Unsent, token: string) {
  const { key } = unsent;
  // Only the refusal of a first try proves that it was not booked.
  const kept = !awaiting(key) || tried.get(key) !== false;
  tried.set(key, true);
  try {
    const input = { ...unsent, kept, age: Date.now() - unsent.ownTime };
    const { lotCode } = await call(routes.send, input, { token, background: kept });
    if (awaiting(key)) awaiting(key)?.resolve({ kept: false, lotCode });
    else useSending.setState(({ booked }) => ({ booked: booked + 1 }));
  } catch (error) {
    if (!(error instanceof ApiError) || error.kind !== 'refused' || error.reply.code === 401) return false;
    const author = awaiting(key);
    if (author && !kept && error.reply.code !== 500) author.reject(error);
    else if (isRecorded(error)) {
      author?.resolve({ kept: true });
      if (token === useSession.getState().signedIn?.token)
        showResult({ tone: 'bad', title: t('keptReport.notBooked'), detail: `${unsent.label}\n${error.message}` });
    } else {
      useSending.setState({ stuck: { key, cause: messageOf(error) } });
      return false;
    }
  }
  forget(key);
  useSending.setState({ stuck: undefined });
  void queryClient.invalidateQueries();
  return true;
}

let flushing = false;

/** Sends the reports of whoever is signed in, the oldest first, and stops at one that has to wait. */
export async function flush() {
  if (flushing) return;
  flushing = true;
  try {
    for (;;) {
      const { signedIn } = useSession.getState();
      const next = allUnsent().find(({ authorId }) => authorId === signedIn?.account.user.userId);
      if (!signedIn || !next || isAnotherTabs(next) || !(await send(next, signedIn.token))) break;
    }
  } finally {
    flushing = false;
    useSending.getState().awaited?.resolve({ kept: true });
  }
}

/**
 * Books a report, or keeps it until that can be done. `label` names its job. A refusal that comes while its author waits
 * is thrown.
 */
export async function sendOrKeep(
  { startAt, endAt, ...report }: Unsent['report'] & Pick<Unsent, 'startAt' | 'endAt'>,
  label: string,
): Promise<Outcome> {
  const author = useSession.getState().signedIn?.account.user;
  if (!author) throw new Error(t('common.error.signedOut'));
  const key = newKey();
  tried.set(key, false);
  const outcome = new Promise<Outcome>((resolve, reject) => {
    useSending.setState({ awaited: { key, resolve, reject } });
    setTimeout(() => resolve({ kept: true }), patience);
  });
  keep({
    key,
    authorId: author.userId,
    authorName: author.nickName,
    label,
    report,
    startAt,
    endAt,
    clock: serverClock(),
    ownTime: Date.now(),
    sequence: (allUnsent().at(-1)?.sequence ?? 0) + 1,
  });
  void flush();
  try {
    return await outcome;
  } finally {
    if (awaiting(key)) useSending.setState({ awaited: undefined });
  }
}

/** The reports that wait on this device: the signed-in person's, and other people's. */
export function useWaiting() {
  const userId = useAccount()?.user.userId;
  const awaitedKey = useSending(({ awaited }) => awaited?.key);
  const waiting = useDevice(({ unsent }) => unsent).filter(({ key }) => key !== awaitedKey);
  return {
    own: waiting.filter(({ authorId }) => authorId === userId),
    others: waiting.filter(({ authorId }) => authorId !== userId),
  };
}

/** A plan's pieces that wait on this device, whoever made them. The server's figures do not count them yet. */
export function useUnsent(planId: number) {
  const { own, others } = useWaiting();
  const reports = [...own, ...others].map(({ report }) => report).filter((report) => report.planId === planId);
  const sum = (field: 'good' | 'scrap') => reports.reduce((total, report) => total + report[field], 0);
  return { good: sum('good'), scrap: sum('scrap') };
}
