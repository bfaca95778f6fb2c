// Utilization and OEE, for every list, page and export. docs/machines.md works a day through.
import type { KeysUnder } from '../core/i18n/messages';
import { percent } from '../core/percent';
import { hour } from '../core/time';

/** What is added up for any machines and any time. Every figure is worked out from it, and never from other figures. */
export const emptyTally = {
  runningMs: 0,
  setupMs: 0,
  idleMs: 0,
  stoppedMs: 0,
  faultMs: 0,
  unknownMs: 0,
  /** Planned downtime within working time. */
  downtimeMs: 0,
  /** Of the running and set-up time, what lay outside working time or in planned downtime. */
  extraMs: 0,
  /** Of the running time, what came after the machine's latest output report. */
  awaitedMs: 0,
  /** The cycle times of the pieces made. */
  earnedMs: 0,
  /** Pieces. A report that spans two shifts gives each a share, so these need not be whole. */
  madePieces: 0,
  goodPieces: 0,
  /** Of those made, the pieces whose operation has no cycle time. */
  untimedPieces: 0,
  /** Reported for a time in which the machine is not known to have run. They are in none of the above. */
  leftOutPieces: 0,
};

export type Tally = typeof emptyTally;

export const inHours = (milliseconds: number) => Math.round((milliseconds / hour) * 100) / 100;
const inPieces = (pieces: number) => Math.round(pieces * 10) / 10;
const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);
const shown = (share: number | null) => (share === null ? null : percent(share, 1, 1));

/** ISO 22400's planned busy time, as far as the machine's state is known. */
const plannedMsOf = (tally: Tally) => tally.runningMs + tally.setupMs + tally.idleMs + tally.stoppedMs + tally.faultMs;

function ratiosOf(tally: Tally) {
  const { runningMs, madePieces } = tally;
  const availability = ratio(runningMs, plannedMsOf(tally));
  const performance = tally.untimedPieces > 0 ? null : ratio(tally.earnedMs, runningMs - tally.awaitedMs);
  const quality = ratio(tally.goodPieces, madePieces);
  // Without running time or without pieces the product is 0, whatever the factor that cannot be worked out.
  const oee =
    availability === 0
      ? 0
      : availability === null || performance === null
        ? null
        : availability * performance * (quality ?? 0);
  return { utilization: ratio(runningMs + tally.setupMs, plannedMsOf(tally)), availability, performance, quality, oee };
}

/** Hours, pieces and percentages as they are shown. A percentage that cannot be worked out is null. */
export function figuresOf(sums: Partial<Tally>) {
  const tally = { ...emptyTally, ...sums };
  const { utilization, availability, performance, quality, oee } = ratiosOf(tally);
  return {
    oee: shown(oee),
    availability: shown(availability),
    performance: shown(performance),
    quality: shown(quality),
    utilization: shown(utilization),
    planned: inHours(plannedMsOf(tally)),
    running: inHours(tally.runningMs),
    setup: inHours(tally.setupMs),
    idle: inHours(tally.idleMs),
    stopped: inHours(tally.stoppedMs),
    fault: inHours(tally.faultMs),
    unknown: inHours(tally.unknownMs),
    downtime: inHours(tally.downtimeMs),
    extra: inHours(tally.extraMs),
    awaited: inHours(tally.awaitedMs),
    earned: inHours(tally.earnedMs),
    made: inPieces(tally.madePieces),
    good: inPieces(tally.goodPieces),
    leftOut: inPieces(tally.leftOutPieces),
  };
}

/** Why a figure is missing, or else why it should be read with care. */
export function remarkOn(tally: Tally): KeysUnder<'oee.remark'> | null {
  const { performance } = ratiosOf(tally);
  if (plannedMsOf(tally) === 0) return tally.unknownMs + tally.leftOutPieces > 0 ? 'noStates' : 'notWorked';
  if (tally.untimedPieces > 0) return 'noCycleTime';
  if (tally.runningMs > 0 && performance === null) return 'notReported';
  if ((shown(performance) ?? 0) > 100) return 'tooFast';
  return tally.unknownMs > plannedMsOf(tally) ? 'mostlyUnknown' : null;
}
