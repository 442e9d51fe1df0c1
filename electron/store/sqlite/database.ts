import { closeSync, existsSync, openSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { AppError, messageOf, writtenByNewer } from '../../../shared/errors';
import { setAside } from '../../platform/files/atomic';
import { PRIVATE_FILE } from '../../platform/files/private';
import { MIGRATIONS } from './migrations';
import { INDEX_ALL_ROWS } from './row';

export type Values = Record<string, SQLInputValue>;

/** The tables that hold what is stored. The others are made from these. */
const RECORD_TABLES = ['notifications', 'event_keys', 'jobs', 'sessions', 'requests'];
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

function isDamage(error: unknown): boolean {
  const code = error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0;
  return code === SQLITE_CORRUPT || code === SQLITE_NOTADB;
}

/** The inbox's file. When it turns out to be damaged, it is set aside, and a new one gets the tables that can still be read. */
export class Database {
  private connection!: DatabaseSync;
  private depth = 0;
  private readonly statements = new Map<string, StatementSync>();

  constructor(
    private readonly file: string,
    private readonly onSetAside: (problem: string, isWhole: boolean) => void,
    private readonly migrations: string[] = MIGRATIONS,
  ) {
    try {
      this.open();
    } catch (error) {
      this.close();
      if (error instanceof AppError) throw error;
      if (!isDamage(error)) throw new AppError('INTERNAL', `${file} cannot be opened: ${messageOf(error)}`);
      this.startAfresh(error);
    }
  }

  all<Row>(sql: string, values: Values = {}): Row[] {
    return this.guarded(() => this.prepared(sql).all(values) as Row[]);
  }

  get<Row>(sql: string, values: Values = {}): Row | undefined {
    return this.guarded(() => this.prepared(sql).get(values) as Row | undefined);
  }

  /** The rows' `record` columns, which hold JSON. */
  records<Value>(sql: string, values: Values = {}): Value[] {
    return this.all<{ record: string }>(sql, values).map(({ record }) => JSON.parse(record) as Value);
  }

  /** The one column of the first row. */
  value<Value>(sql: string, values: Values = {}): Value | undefined {
    return Object.values(this.get<Record<string, Value | null>>(sql, values) ?? {})[0] ?? undefined;
  }

  /** Returns how many rows it changed. */
  run(sql: string, values: Values = {}): number {
    return this.guarded(() => Number(this.prepared(sql).run(values).changes));
  }

  /** SQLite otherwise lets only a virtual table's own module write the tables behind it. */
  runOnShadowTable(sql: string): number {
    this.connection.enableDefensive(false);
    try {
      return this.run(sql);
    } finally {
      this.connection.enableDefensive(true);
    }
  }

  transaction<Result>(work: () => Result): Result {
    return this.guarded(() => {
      this.run('BEGIN IMMEDIATE');
      try {
        const result = work();
        this.run('COMMIT');
        return result;
      } catch (error) {
        if (this.connection.isTransaction) this.connection.exec('ROLLBACK');
        throw error;
      }
    });
  }

  /** For when the file that is open is no longer the one at its path. */
  reopen(): void {
    this.close();
    this.open();
  }

  close(): void {
    this.statements.clear();
    if (this.connection?.isOpen) this.connection.close();
  }

  private prepared(sql: string): StatementSync {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql);
      statement.setAllowUnknownNamedParameters(true);
      this.statements.set(sql, statement);
    }
    return statement;
  }

  /** Work that meets damage is done again on the new file: a whole transaction, never one of its statements. */
  private guarded<Result>(work: () => Result): Result {
    this.depth++;
    try {
      return work();
    } catch (error) {
      if (this.depth > 1 || !isDamage(error)) throw error;
      this.startAfresh(error);
      return work();
    } finally {
      this.depth--;
    }
  }

  private open(migrations = this.migrations): void {
    // SQLite gives its journal the mode of this file.
    closeSync(openSync(this.file, 'a', PRIVATE_FILE));
    const version = formatOf(this.file);
    if (version > this.migrations.length) {
      throw new AppError('CONFLICT', writtenByNewer(this.file, version));
    }
    this.connection = new DatabaseSync(this.file);
    // NORMAL survives any crash of ours; only a power cut can take the last commits.
    this.connection.exec(
      'PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL',
    );
    for (const [from, step] of migrations.entries()) {
      if (from >= version) this.connection.exec(`BEGIN; ${step}; PRAGMA user_version = ${from + 1}; COMMIT`);
    }
    // Reads the schema, so that damage to it shows now.
    this.connection.exec('SELECT max(seq) FROM notifications');
  }

  private startAfresh(damage: unknown): void {
    this.close();
    const kept = setAside(this.file);
    for (const companion of ['-wal', '-shm'].filter((suffix) => existsSync(this.file + suffix))) {
      setAside(this.file + companion, kept.slice(this.file.length));
    }
    const isWhole = this.salvage(kept);
    this.open();
    const loss = isWhole ? 'Nothing was lost, and the damaged file' : 'It';
    this.onSetAside(`${this.file} is damaged (${messageOf(damage)}). ${loss} is kept as ${kept}`, isWhole);
  }

  /** Copies each table that can be read into a new file of the same format. Returns whether all could. */
  private salvage(damaged: string): boolean {
    const uri = `${pathToFileURL(damaged).href}?immutable=1`;
    try {
      this.open(this.migrations.slice(0, formatOf(uri)));
      this.connection.prepare('ATTACH ? AS damaged').run(uri);
      const tables = this.connection
        .prepare('SELECT name FROM main.sqlite_schema')
        .all()
        .map(({ name }) => name);
      const copied = RECORD_TABLES.filter((table) => tables.includes(table)).map((table) => this.copy(table));
      this.connection.exec(INDEX_ALL_ROWS);
      return copied.every(Boolean);
    } catch {
      // Not even its list of tables can be read.
      return false;
    } finally {
      this.close();
    }
  }

  private copy(table: string): boolean {
    try {
      // The condition keeps SQLite from copying the table's indexes page by page, damage and all.
      this.connection.exec(`INSERT INTO main.${table} SELECT * FROM damaged.${table} NOT INDEXED WHERE true`);
      return true;
    } catch {
      return false;
    }
  }
}

/** It only reads, so that a newer version's file stays exactly as it is. */
function formatOf(file: string): number {
  const reader = new DatabaseSync(file, { readOnly: true });
  try {
    return Number(reader.prepare('PRAGMA user_version').get()?.user_version);
  } finally {
    reader.close();
  }
}
