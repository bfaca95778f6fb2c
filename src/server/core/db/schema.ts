import type { Generated, Kysely, Selectable, Transaction } from 'kysely';
import type { AlarmTables } from '@server/alarms/tables';
import type { CabinetLinkTables } from '@server/cabinet-link/tables';
import type { ClockTables } from './tables/clock';
import type { CountTables } from '@server/crib/tables';
import type { CribTables } from '@server/stock/tables';
import type { DeviceTables } from './tables/devices';
import type { JobTables } from './tables/jobs';
import type { ListTables } from './tables/lists';
import type { MonthTables } from '@server/plant/tables';
import type { ProductionTables } from '@server/production/tables';
import type { RestoreTables } from './tables/restores';
import type { SystemTables } from '@server/system/tables';
import type { WorkOrderTables } from './tables/work-orders';

export interface Tables
  extends
    SystemTables,
    ListTables,
    JobTables,
    ClockTables,
    RestoreTables,
    DeviceTables,
    CribTables,
    CabinetLinkTables,
    AlarmTables,
    CountTables,
    MonthTables,
    WorkOrderTables,
    ProductionTables {}

export type Db = Kysely<Tables>;
export type Tx = Transaction<Tables>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export type TableWithId = {
  [T in keyof Tables]: Tables[T] extends { id: Generated<number> } ? T : never;
}[keyof Tables];
export type VersionedTable = { [T in TableWithId]: Tables[T] extends { version: unknown } ? T : never }[TableWithId];
