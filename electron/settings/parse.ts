import { AppError, describeIssues, plainWords } from '../../shared/errors';
import {
  DEFAULT_SETTINGS,
  refusalOf,
  SETTING_KEYS,
  SETTINGS,
  type SettingKey,
  type Settings,
} from '../../shared/settings';

export const SETTINGS_VERSION = 1;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function settingKey(key: string): SettingKey {
  const known = SETTING_KEYS.find((candidate) => candidate === key);
  if (!known)
    throw new AppError('BAD_REQUEST', `there is no setting named "${key}"; "config list" shows them all`);
  return known;
}

function checkSetting(key: SettingKey, value: unknown): unknown {
  const result = SETTINGS[key].schema.safeParse(value, { error: plainWords });
  if (!result.success) throw new AppError('BAD_REQUEST', `${key}: ${describeIssues(result.error.issues)}`);
  return result.data;
}

/** Gives the new value of a setting as it is to be stored, or throws why it is refused. */
export function checkChange(key: SettingKey, value: unknown): unknown {
  const parsed = checkSetting(key, value);
  const refusal = refusalOf(key, parsed);
  if (refusal) throw new AppError('BAD_REQUEST', `${key}: ${refusal}`);
  return parsed;
}

/** Where the file holds a key: under its whole dotted name, as VS Code writes them, or nested. */
export function pathIn(stored: unknown, key: SettingKey): string[] {
  return isRecord(stored) && key in stored ? [key] : key.split('.');
}

export function storedValue(stored: unknown, key: SettingKey): unknown {
  return pathIn(stored, key).reduce((value, part) => (isRecord(value) ? value[part] : undefined), stored);
}

/** Field by field: a bad value keeps its default and is named, and the rest apply. */
export function parseSettings(stored: Record<string, unknown>): { settings: Settings; problems: string[] } {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  const problems: string[] = [];
  for (const key of SETTING_KEYS) {
    const value = storedValue(stored, key);
    if (value === undefined) continue;
    try {
      settings[key] = checkSetting(key, value);
    } catch (error) {
      problems.push((error as AppError).message);
    }
  }
  return { settings: settings as Settings, problems };
}
