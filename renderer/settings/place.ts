import { SETTING_KEYS, SETTINGS, type SettingSection } from '../../shared/settings';
import { platform } from '../ui/host';
import { createStore } from '../ui/store';
import type { Navigate } from '../ui/view';

export const settingsPlace = createStore<{ section: SettingSection; search?: string }>({
  section: 'general',
});

export function showSettings(navigate: Navigate, section: SettingSection, search?: string): void {
  settingsPlace.set({ section, search });
  navigate({ view: 'settings' });
}

/** A setting that has no effect on this system is not shown. */
export const SHOWN_KEYS = SETTING_KEYS.filter((key) => (SETTINGS[key].platform ?? platform) === platform);
