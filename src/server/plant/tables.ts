import type { ValueOf } from '@shared/core/api/choices';
import type { machineStates, stateSources } from '@shared/plant/machine-states';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A month that has ended and whose bounds are fixed, because it was closed or the time zone changed. */
    month: Identified & {
      /** Such as `2026-03`. */
      name: string;
      beginAt: number;
      /** The first instant of the next month. */
      endAt: number;
      timeZone: string;
      closedAt: number | null;
      /** Empty when it closed by itself. */
      closedBy: Defaulted<string>;
      /** Reopened, so that only a person closes it again. */
      heldOpen: Defaulted<number>;
    };
    monthEvent: Identified & {
      monthId: number;
      action: 'closed' | 'reopened';
      /** Empty when it closed by itself. */
      actorName: string;
      reason: Defaulted<string>;
      at: number;
    };
    /** Machines that can do the same work. */
    machineGroup: Editable & { name: string; note: Defaulted<string> };
    machine: Editable & {
      code: string;
      name: string;
      initials: Defaulted<string>;
      model: Defaulted<string>;
      orgId: number;
      groupId: number | null;
      /** In fen. 0 stands for the factory's. */
      hourlyRate: Defaulted<number>;
      note: Defaulted<string>;
      enabled: Defaulted<number>;
    };
    downtime: Editable & {
      machineId: number;
      kind: 'breakdown' | 'planned';
      startAt: number;
      /** As planned or expected. */
      endAt: number;
      /** When the machine was reported back. Until then a breakdown is open. */
      backAt: number | null;
      reason: string;
      actorName: string;
    };
    /** A span of a machine's log, as it was said. `statesOf` gives what held. */
    machineState: Editable & {
      machineId: number;
      state: ValueOf<typeof machineStates>;
      source: ValueOf<typeof stateSources>;
      startAt: number;
      /** Null for the last thing said of the machine. */
      endAt: number | null;
      /** When it was last known to hold, if that is after its start. */
      confirmedAt: number | null;
      /** From then on the state is unknown, unless it is confirmed again. */
      lapsesAt: number | null;
      /** A value of the dictionary of stop reasons. */
      reason: Defaulted<string>;
      note: Defaulted<string>;
      /** What took the job off the machine, where its operator did not. */
      cause: Defaulted<'' | 'lastPiece' | 'paused' | 'closed' | 'replanned'>;
      actorName: string;
      correctedBy: Defaulted<string>;
      /** The job that is on the machine, and who works it. The plan may have been removed since. */
      planId: number | null;
      operatorId: number | null;
    };
    /** Its times are `HH:mm` on the factory's clock. */
    shift: Editable & {
      name: string;
      startTime: string;
      endTime: string;
      note: Defaulted<string>;
      enabled: Defaulted<number>;
    };
    /** What a shift is from the production day `firstDay` on. */
    shiftChange: Editable & {
      shiftId: number;
      firstDay: string;
      startTime: string;
      endTime: string;
      enabled: number;
      /** The shift was added for this change, and goes if it is withdrawn. */
      addsShift: number;
    };
    /** See `Week`. Its lists are joined by commas. */
    workWeek: Editable & {
      machineId: number | null;
      firstDay: string;
      weekdays: string | null;
      shiftIds: string | null;
      enteredOn: string;
    };
    /** See `DayEntry`. */
    calendarDay: Editable & {
      machineId: number | null;
      day: string;
      kind: 'holiday' | 'working' | 'overtime';
      startTime: Defaulted<string>;
      endTime: Defaulted<string>;
      note: Defaulted<string>;
      enteredOn: string;
      removedOn: string | null;
    };
    /** The time zone and the enabled shifts, as JSON, that held up to the production day `untilDay`, which began at `until`. */
    pastCalendar: Identified & { untilDay: string; until: number; timeZone: string; shifts: string };
  }
}
