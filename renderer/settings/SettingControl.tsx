import { createElement, type ComponentType, type ReactNode } from 'react';
import type { SettingKey } from '../../shared/settings';
import { EditorSetting } from './EditorSetting';
import { CheckboxesSetting, NamesSetting } from './list-settings';
import { NotificationsSwitch } from './NotificationsSwitch';
import { NtfyTopic } from './NtfyTopic';
import { NumberSetting } from './NumberSetting';
import { ChoiceSetting, SwitchSetting, TextSetting } from './plain-settings';
import { PauseSetting, QuietHoursSetting } from './quiet-settings';
import { choicesOf, valueSchema } from './schema';
import type { SettingProps } from './SettingField';
import { ShortcutSetting } from './ShortcutSetting';

/** The schemas of these settings do not say enough to choose a control. */
const OWN_CONTROLS: Partial<Record<SettingKey, ComponentType<SettingProps>>> = {
  'notifications.os.enabled': NotificationsSwitch,
  'notifications.pausedUntil': PauseSetting,
  'notifications.quietHours': QuietHoursSetting,
  'ntfy.publish': NtfyTopic,
  'ntfy.subscribe': NtfyTopic,
  'ntfy.answers': NtfyTopic,
  'editor.command': EditorSetting,
  'window.shortcut': ShortcutSetting,
};

function controlForSchema(name: SettingKey): ComponentType<SettingProps> {
  switch (valueSchema(name).def.type) {
    case 'boolean':
      return SwitchSetting;
    case 'number':
      return NumberSetting;
    case 'enum':
      return ChoiceSetting;
    case 'array':
      return choicesOf(name).length > 0 ? CheckboxesSetting : NamesSetting;
    default:
      return TextSetting;
  }
}

export function SettingControl(props: SettingProps): ReactNode {
  return createElement(OWN_CONTROLS[props.name] ?? controlForSchema(props.name), props);
}
