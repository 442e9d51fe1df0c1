import { EventEmitter } from 'node:events';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Options } from 'conf';
import { messageOf } from '../../shared/errors';
import { DEFAULT_SETTINGS, SETTING_KEYS, type SettingKey, type Settings } from '../../shared/settings';
import { ensurePrivateDirectory, PRIVATE_FILE } from '../platform/files/private';
import { watchFiles } from '../platform/files/watch';
import { editedText, readStored } from './file';
import { checkChange, parseSettings, pathIn, settingKey } from './parse';

type Stored = Record<string, unknown>;
type StoreOptions = Pick<
  Options<Stored>,
  'cwd' | 'configName' | 'configFileMode' | 'serialize' | 'deserialize'
>;
/** electron-store in the app; its core, conf, elsewhere. */
export type OpenStore = (options: StoreOptions) => Promise<{ set(key: string, value: unknown): void }>;

export class SettingsStore {
  current: Settings = DEFAULT_SETTINGS;
  /** What is wrong with the file as it stands. */
  problems: string[] = [];
  private readonly events = new EventEmitter<{ change: [keys: SettingKey[]]; problems: [string[]] }>();

  constructor(
    private readonly file: string,
    private readonly openStore: OpenStore,
  ) {
    this.events.setMaxListeners(0);
    this.reload();
  }

  /** A bad key or value, or a file that does not parse, throws and writes nothing. */
  async set(name: string, value: unknown): Promise<void> {
    const key = settingKey(name);
    const checked = checkChange(key, value);
    const store = await this.openStore({
      cwd: ensurePrivateDirectory(path.dirname(this.file)),
      configName: path.basename(this.file, '.json'),
      configFileMode: PRIVATE_FILE,
      // People edit this file, so it is read as JSON with comments, in any encoding, and edited in place.
      deserialize: () => readStored(this.file),
      serialize: (next) => editedText(this.file, next),
    });
    const parts = pathIn(readStored(this.file), key);
    store.set(parts.map((part) => part.replaceAll('.', '\\.')).join('.'), checked);
    this.reload();
  }

  /** Returns the way to unsubscribe. */
  onChange(listener: (keys: SettingKey[]) => void): () => void {
    this.events.on('change', listener);
    return () => this.events.off('change', listener);
  }

  /** Applies hand edits as they are saved. Returns the way to stop. */
  watch(onProblems: (problems: string[]) => void): () => void {
    this.events.on('problems', onProblems);
    return watchFiles([this.file], () => this.reload());
  }

  private reload(): void {
    const before = this.current;
    const known = this.problems.join();
    try {
      ({ settings: this.current, problems: this.problems } = parseSettings(readStored(this.file)));
    } catch (error) {
      // A file that is half-way through an edit leaves the last good settings in force.
      this.problems = [messageOf(error)];
    }
    const changed = SETTING_KEYS.filter((key) => !isDeepStrictEqual(before[key], this.current[key]));
    if (changed.length > 0) this.events.emit('change', changed);
    if (this.problems.length > 0 && this.problems.join() !== known)
      this.events.emit('problems', this.problems);
  }
}
