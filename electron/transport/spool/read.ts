import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { describeIssues, messageOf, systemCode } from '../../../shared/errors';
import { Event } from '../../../shared/event';
import { LIMITS } from '../../../shared/limits';
import type { Log } from '../../../shared/log';
import { isBusy, retryWhileBusy } from '../../platform/files/busy';
import { ensurePrivateDirectory } from '../../platform/files/private';
import { readTextFile } from '../../platform/files/text-file';
import { decodeRecord, SPOOL_VERSION } from './format';
import { probesIn, rejectedIn } from './places';

/** A file with no end mark after this long has lost its writer. */
const ABANDONED_MS = 60_000;
const EVENTS_PER_PASS = 2_000;

/** Turns the fields of one kind of record into events, or says why it is no news. It throws if they make no sense. */
export type RecordReader = (
  fields: string[],
  file: { name: string; writtenAt: number },
) => Event[] | { skipped: string };

export interface SpoolOptions {
  directory: string;
  log: Log;
  /** By kind, beside `events`. */
  readers: Record<string, RecordReader>;
  /** Must have stored them when it returns: their files are then removed. */
  commit: (events: Event[]) => void;
}

const readEvents: RecordReader = (fields) =>
  fields.map((field) => {
    const result = Event.safeParse(JSON.parse(field));
    if (!result.success) throw new Error(describeIssues(result.error.issues));
    return result.data;
  });

/** Takes the files of one folder in. What was there when it was made is marked late. */
export class SpoolReader {
  private readonly kinds: Map<string, RecordReader>;
  private readonly backlog: Set<string>;
  /** Why a file of this pass could not be read for the moment. */
  private heldUp?: Error;

  /** With `keepIn`, a file moves there once its events are stored. Without it, the file is removed. */
  constructor(private readonly options: SpoolOptions & { keepIn?: string }) {
    this.kinds = new Map(Object.entries({ events: readEvents, ...options.readers }));
    this.backlog = new Set(this.names());
  }

  /** Returns whether more is waiting than one pass takes. It throws if some file has to be tried again later. */
  pass(): boolean {
    const { directory, commit, keepIn } = this.options;
    const taken: string[] = [];
    const events: Event[] = [];
    for (const name of this.names()) {
      if (events.length >= EVENTS_PER_PASS) break;
      const found = this.read(name);
      if (!found) continue;
      taken.push(name);
      events.push(...found);
    }
    if (events.length > 0) commit(events.sort((a, b) => a.at - b.at));
    for (const name of taken) {
      if (keepIn) this.move(name, keepIn);
      else rmSync(path.join(directory, name), { force: true });
    }
    const { heldUp } = this;
    this.heldUp = undefined;
    if (heldUp) throw heldUp;
    return events.length >= EVENTS_PER_PASS;
  }

  private names(): string[] {
    const { directory } = this.options;
    return existsSync(directory) ? readdirSync(directory).sort() : [];
  }

  /** Undefined if there is nothing to store, or not yet. */
  private read(name: string): Event[] | undefined {
    const { directory, log } = this.options;
    const file = path.join(directory, name);
    try {
      const writtenAt = statSync(file).mtimeMs;
      const record = decodeRecord(readTextFile(file, LIMITS.messageBytes) ?? '');
      const abandoned = Date.now() - writtenAt > ABANDONED_MS;
      if (name.startsWith('.') && !abandoned) return undefined;
      if (!record && abandoned) throw new Error('it was never finished');
      // What a newer version wrote waits for that version.
      if (!record || Number(record.version) > Number(SPOOL_VERSION)) return undefined;
      if (record.kind === 'probe') return void this.move(name, probesIn(directory));
      const reader = this.kinds.get(record.kind);
      if (!reader || record.version !== SPOOL_VERSION) throw new Error('it is of no known kind');
      const result = reader(record.fields, { name, writtenAt });
      if (Array.isArray(result))
        return this.backlog.has(name) ? result.map((event) => ({ ...event, late: true })) : result;
      log.info(`No notification for ${result.skipped}`);
      rmSync(file, { force: true });
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return undefined;
      if (isBusy(error)) {
        this.heldUp = error as Error;
        return undefined;
      }
      this.move(name, rejectedIn(directory));
      const why = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
      log.warn(`The spool file ${name} was moved to ${rejectedIn(directory)}: ${why}`);
    }
    return undefined;
  }

  private move(name: string, folder: string): void {
    const target = path.join(ensurePrivateDirectory(folder), name);
    retryWhileBusy(() => renameSync(path.join(this.options.directory, name), target));
  }
}
