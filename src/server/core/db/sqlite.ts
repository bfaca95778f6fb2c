import { DatabaseSync, type SQLInputValue, type SQLOutputValue, type StatementSync } from 'node:sqlite';
import {
  CompiledQuery,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  type LimitNode,
  type OperatorNode,
  type SelectModifierNode,
} from 'kysely';
import { sortKey } from '@shared/core/search-text';

const mostStatements = 1000;

// node:sqlite binds every number as a float, which would turn integer division and concatenation into float ones.
const bind = (value: unknown) => (Number.isSafeInteger(value) ? BigInt(value as number) : value) as SQLInputValue;

interface Prepared {
  statement: StatementSync;
  /** Missing if the statement returns no rows. */
  toRow?: (values: unknown) => unknown;
}

/** node:sqlite's own rows are dictionaries, which are slow to make, to read and to copy. These all share one shape. */
function prepare(handle: DatabaseSync, sql: string): Prepared {
  const statement = handle.prepare(sql);
  const names = statement.columns().map(({ name }) => name);
  if (names.length === 0) return { statement };
  statement.setReturnArrays(true);
  const blank = JSON.parse(`{${names.map((name) => `${JSON.stringify(name)}:null`).join()}}`) as object;
  const toRow = (values: unknown) => {
    const row: Record<string, unknown> = { ...blank };
    names.forEach((name, index) => (row[name] = (values as unknown[])[index]));
    return row;
  };
  return { statement, toRow };
}

class Connection implements DatabaseConnection {
  private readonly statements = new Map<string, Prepared>();

  constructor(readonly handle: DatabaseSync) {}

  async executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    const { statement, toRow } = this.prepared(sql);
    const values = parameters.map(bind);
    if (toRow) return { rows: statement.all(...values).map(toRow) as R[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
  }

  async *streamQuery<R>({ sql, parameters }: CompiledQuery): AsyncIterableIterator<QueryResult<R>> {
    for (const row of this.handle.prepare(sql).iterate(...parameters.map(bind))) yield { rows: [row as R] };
  }

  private prepared(sql: string) {
    let entry = this.statements.get(sql);
    if (!entry) {
      if (this.statements.size >= mostStatements) this.statements.clear();
      this.statements.set(sql, (entry = prepare(this.handle, sql)));
    }
    return entry;
  }
}

class Compiler extends SqliteQueryCompiler {
  /** SQLite's `like` ignores letter case by itself. */
  protected override visitOperator(node: OperatorNode): void {
    this.append(node.operator === 'ilike' ? 'like' : node.operator);
  }

  /** A write transaction holds the whole database, so row locks are needless here, and their syntax is an error. */
  protected override visitSelectModifier(node: SelectModifierNode): void {
    if (!node.modifier?.startsWith('For')) super.visitSelectModifier(node);
  }

  /** SQLite plans a statement anew whenever a bare parameter is bound as its limit. An expression spares it that. */
  protected override visitLimit(node: LimitNode): void {
    super.visitLimit(node);
    this.append(' + 0');
  }
}

/** A statement that fires a trigger keeps a journal of its own, which would otherwise go to a temporary file. */
const writerSettings =
  'pragma journal_mode = wal; pragma synchronous = full; pragma temp_store = memory; pragma cache_size = -16000';

const readerSettings = 'pragma query_only = on; pragma temp_store = memory; pragma cache_size = -32000';

let latest = { text: '', key: '' };

/** Neighbouring rows often have one text, such as their cabinet's name, so the latest key is kept. */
function sortKeyOf(text: SQLOutputValue) {
  if (typeof text !== 'string') return text;
  if (text !== latest.text) latest = { text, key: sortKey(text) };
  return latest.key;
}

function driverOf(file: string, role: 'reader' | 'writer'): Driver {
  let connection: Connection | undefined;
  const run = async (on: DatabaseConnection, sql: string) => void (await on.executeQuery(CompiledQuery.raw(sql)));
  return {
    async init() {
      // A busy timeout blocks the event loop, so it is short and `Database.write` waits asynchronously instead.
      const handle = new DatabaseSync(file, { timeout: 25, enableForeignKeyConstraints: true });
      try {
        handle.exec(role === 'writer' ? writerSettings : readerSettings);
      } catch (error) {
        handle.close();
        throw error;
      }
      handle.function('sort_key', { deterministic: true }, sortKeyOf);
      connection = new Connection(handle);
    },
    async acquireConnection() {
      if (!connection) throw new Error('The database is not open');
      return connection;
    },
    // A plain `begin` would fail at its first write if another process had written meanwhile.
    beginTransaction: (on) => run(on, role === 'writer' ? 'begin immediate' : 'begin'),
    commitTransaction: (on) => run(on, 'commit'),
    async rollbackTransaction(on) {
      // After some errors, such as a full disk, SQLite has already rolled back.
      if (connection?.handle.isTransaction) await run(on, 'rollback');
    },
    async releaseConnection() {},
    async destroy() {
      connection?.handle.close();
    },
  };
}

/** Kysely's own SQLite driver expects better-sqlite3, and over node:sqlite would silently return no rows. */
export const sqliteDialect = (file: string, role: 'reader' | 'writer'): Dialect => ({
  createAdapter: () => new SqliteAdapter(),
  createDriver: () => driverOf(file, role),
  createIntrospector: (db) => new SqliteIntrospector(db),
  createQueryCompiler: () => new Compiler(),
});
