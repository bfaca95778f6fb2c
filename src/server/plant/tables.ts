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
