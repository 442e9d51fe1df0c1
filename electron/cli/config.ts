import { SETTING_KEYS, SETTINGS, type SettingKey, type Settings } from '../../shared/settings';
import { statePaths } from '../platform/files/paths';
import { readStored } from '../settings/file';
import { checkChange, parseSettings, settingKey } from '../settings/parse';
import { changeSetting } from './change-setting';
import { confirmHistoryLoss } from './confirm-history-loss';
import { asUsage } from './exit';
import { noteMutes } from './mutes';
import { printable, printJson, printLine, printNote } from './print';

function currentSettings(): Settings {
  const file = statePaths().settings;
  const { settings, problems } = parseSettings(readStored(file));
  for (const problem of problems) printNote(printable(`${file}: ${problem}`));
  return settings;
}

/** JSON if it is that, else the text itself. Nothing, or "none", unsets a setting that can be unset. */
export function valueOf(key: SettingKey, text: string): unknown {
  if ((text === '' || text === 'none') && SETTINGS[key].schema.safeParse(null).success) return null;
  let value: unknown = text;
  try {
    value = JSON.parse(text);
  } catch {
    // A bare word.
  }
  return checkChange(key, value);
}

export function getSetting(name: string): void {
  const value = currentSettings()[asUsage(() => settingKey(name))];
  printLine(typeof value === 'string' ? value : JSON.stringify(value));
}

async function change(key: SettingKey, value: unknown, yes: boolean): Promise<void> {
  if (!yes) await confirmHistoryLoss(key, value, currentSettings);
  await changeSetting(key, value);
}

export async function setSetting(name: string, text: string, yes = false): Promise<void> {
  const key = asUsage(() => settingKey(name));
  const value = asUsage(() => valueOf(key, text));
  await change(key, value, yes);
  if (key.startsWith('notifications.mute.')) noteMutes();
}

export function resetSetting(name: string, yes = false): Promise<void> {
  const key = asUsage(() => settingKey(name));
  return change(key, SETTINGS[key].default, yes);
}

export function listSettings(json = false): void {
  const settings = currentSettings();
  if (json) printJson(settings);
  else printLine(SETTING_KEYS.map((key) => `${key} = ${JSON.stringify(settings[key])}`).join('\n'));
}
