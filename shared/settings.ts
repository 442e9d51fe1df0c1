import { z } from 'zod';
import { plainWords } from './errors';
import { DEFAULT_IGNORED_COMMANDS } from './ignored-commands';
import { LIMITS } from './limits';
import { Source } from './notification';
import { shortcutProblem } from './shortcut';

/** The pages of the Settings view, in its order. */
export const SETTING_SECTIONS = {
  general: 'General',
  notifications: 'Notifications',
  quiet: 'Pause and mute',
  agents: 'Coding agents',
  terminals: 'Shells and terminals',
  phone: 'Phone',
  history: 'History',
};
export type SettingSection = keyof typeof SETTING_SECTIONS;

/** How the Settings view shows a setting. The kind of control follows from the schema. */
export interface SettingDisplay {
  section: SettingSection;
  /** It is folded under Advanced. */
  advanced?: boolean;
  /** What a number is shown in. `seconds`, `minutes` and `hours` are stored as milliseconds. */
  unit?: 'seconds' | 'minutes' | 'hours' | 'days' | 'MB';
  /** The words for an enum's values, where the value itself will not do. */
  choices?: Record<string, string>;
  placeholder?: string;
  /** The only `process.platform` on which it has an effect. */
  platform?: string;
}

export interface Setting<Value> extends SettingDisplay {
  schema: z.ZodType<Value>;
  default: Value;
  label: string;
  help: string;
}

function setting<Value>(
  schema: z.ZodType<Value>,
  initial: NoInfer<Value>,
  label: string,
  help: string,
  display: SettingDisplay = { section: 'general' },
): Setting<Value> {
  return { schema, default: initial, label, help, ...display };
}

const Milliseconds = z
  .int()
  .min(0)
  .max(30 * 86_400_000);
const Names = z.array(z.string().min(1).max(LIMITS.name)).max(1_000);
const HttpUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https URL', abort: true });
const TopicsUrl = HttpUrl.refine(
  (url) => /\/[\w-]{1,64}(,[\w-]{1,64})*\/?$/.test(new URL(url).pathname),
  'expected the URL of one or more topics, as in https://ntfy.sh/builds,backups',
);
const TopicUrl = HttpUrl.refine(
  (url) => /\/[\w-]{1,64}\/?$/.test(new URL(url).pathname),
  'expected the URL of a topic, as in https://ntfy.sh/builds',
);
const Hours = z
  .string()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d-([01]?\d|2[0-3]):[0-5]\d$/, 'expected two times, as in 22:00-07:00');

export const SETTINGS = {
  'notifications.os.enabled': setting(
    z.boolean(),
    true,
    'Desktop notifications',
    'Everything is listed in the inbox either way.',
    { section: 'notifications' },
  ),
  'notifications.sound': setting(
    z.boolean(),
    true,
    'Sound',
    'Play the system sound with a desktop notification.',
    { section: 'notifications' },
  ),
  'notifications.os.urgentWaits': setting(
    z.boolean(),
    true,
    'Mark a waiting agent as urgent',
    'It then stays up, and on GNOME shows over Do Not Disturb and full screen.',
    { section: 'notifications', platform: 'linux' },
  ),
  'notifications.os.longTaskMs': setting(
    Milliseconds,
    10_000,
    'Notify for tasks longer than',
    'A shorter task is only listed, unless you started it from the tray or with --detach.',
    { section: 'notifications', unit: 'seconds' },
  ),
  'notifications.offerToEnable': setting(
    z.boolean(),
    true,
    'Offer to turn notifications on',
    'Ask once, when an agent waits while they are off or blocked.',
    { section: 'notifications', advanced: true },
  ),
  'notifications.os.backend': setting(
    z.enum(['auto', 'electron']),
    'auto',
    'Show notifications through',
    "Electron's own notifications have no buttons. Choose it only if the desktop's misbehave.",
    { section: 'notifications', advanced: true, platform: 'linux', choices: { auto: 'The desktop' } },
  ),
  'notifications.pausedUntil': setting(
    z.number().nonnegative().nullable(),
    null,
    'Pause',
    'Notifications are held back, then summed up in one when the pause ends.',
    { section: 'quiet' },
  ),
  'notifications.quietHours': setting(
    Hours.nullable(),
    null,
    'Quiet hours',
    'A pause at the same time every day.',
    { section: 'quiet' },
  ),
  'notifications.mute.projects': setting(
    Names,
    [],
    'Muted projects',
    'Listed in the inbox, but they never interrupt you.',
    { section: 'quiet', placeholder: 'Add a project' },
  ),
  'notifications.mute.tasks': setting(
    Names,
    [],
    'Muted tasks',
    'Write "lint" for every project, or "web: lint" for one.',
    { section: 'quiet', placeholder: 'Add a task' },
  ),
  'notifications.mute.sources': setting(
    z.array(Source).max(20),
    [],
    'Muted sources',
    'Listed in the inbox, but they never interrupt you.',
    {
      section: 'quiet',
      choices: {
        task: 'Tasks',
        agent: 'Agents',
        shell: 'Shell commands',
        hook: 'Hooks',
        daemon: 'Servers',
        user: 'Sent messages',
      },
    },
  ),
  'notifications.mute.exceptWaiting': setting(
    z.boolean(),
    false,
    'Let questions and approvals through',
    'An agent that waits for you interrupts even when its project or source is muted.',
    { section: 'quiet' },
  ),
  'agents.answer': setting(
    z.boolean(),
    true,
    'Answer agents from here',
    'Approve, answer and reply from a notification, the window or the phone. The prompt in the terminal works either way.',
    { section: 'agents' },
  ),
  'notifications.remindAfterMs': setting(
    Milliseconds,
    5 * 60_000,
    'Remind me after',
    'What still waits this long after you were told gets one reminder. 0 turns it off.',
    { section: 'agents', unit: 'minutes' },
  ),
  'notifications.waitingExpiryMs': setting(
    Milliseconds.min(1_000),
    4 * 3_600_000,
    'Stop counting an agent as waiting after',
    'Agents do not always report that you answered them.',
    { section: 'agents', advanced: true, unit: 'minutes' },
  ),
  'notifications.commandCompletion': setting(
    z.boolean(),
    false,
    'Notify when a shell command ends',
    'This needs a connected shell.',
    { section: 'terminals' },
  ),
  'notifications.commandCompletionThresholdMs': setting(
    Milliseconds,
    30_000,
    'Notify for commands longer than',
    'Shorter shell commands are ignored.',
    { section: 'terminals', unit: 'seconds' },
  ),
  'notifications.commandIgnore': setting(
    Names,
    DEFAULT_IGNORED_COMMANDS,
    'Ignored programs',
    'Editors, pagers and other programs that you close yourself.',
    { section: 'terminals', placeholder: 'Add a program' },
  ),
  'notifications.terminal.quietWhenFocused': setting(
    z.boolean(),
    true,
    'Stay quiet while I watch the terminal',
    'No desktop notification while the pane that it came from is in front.',
    { section: 'terminals' },
  ),
  'notifications.commandCooldownMs': setting(
    Milliseconds,
    1_000,
    'Minimum time between notifications',
    'One terminal notifies at most once in this time.',
    { section: 'terminals', advanced: true, unit: 'seconds' },
  ),
  'notifications.terminal.delivery': setting(
    z.enum(['auto', 'app', 'terminal']),
    'auto',
    'Notifications for aide-notify run come from',
    'Automatic uses the terminal over SSH and while the app is not running.',
    {
      section: 'terminals',
      advanced: true,
      choices: { auto: 'Automatic', app: 'The app', terminal: 'The terminal' },
    },
  ),
  'ntfy.publish': setting(
    TopicUrl.nullable(),
    null,
    'Forward to',
    'An ntfy topic that gets waiting agents, failures and the ends of long tasks.',
    { section: 'phone' },
  ),
  'ntfy.answers': setting(
    TopicUrl.nullable(),
    null,
    'Take answers from',
    "A second topic. Once it is set, an agent's request goes to the phone with its text, and with buttons that post here.",
    { section: 'phone' },
  ),
  'ntfy.when': setting(
    z.enum(['away', 'always']),
    'away',
    'Forward when',
    'You are away while you are idle or the screen is locked.',
    { section: 'phone', choices: { away: 'I am away' } },
  ),
  'ntfy.includeBodies': setting(
    z.boolean(),
    false,
    'Include the text',
    'Otherwise only titles leave this machine. Output never does.',
    { section: 'phone' },
  ),
  'ntfy.subscribe': setting(
    TopicsUrl.nullable(),
    null,
    'Receive from',
    'An ntfy topic whose messages enter the inbox, for example from CI. Commas join several.',
    { section: 'phone' },
  ),
  'retention.maxNotifications': setting(
    z.int().min(100).max(5_000_000),
    200_000,
    'Notifications to keep',
    'Read ones are deleted first. What is waiting or snoozed is never deleted.',
    { section: 'history' },
  ),
  'retention.logMaxAgeDays': setting(
    z.int().min(1).max(3_650),
    30,
    'Keep logs for',
    'An older log is deleted, and its notification stays.',
    { section: 'history', unit: 'days' },
  ),
  'retention.logsTotalMb': setting(
    z.int().min(1).max(1_000_000),
    2_048,
    'Disk space for all logs',
    'The oldest logs of read notifications are deleted first.',
    { section: 'history', unit: 'MB' },
  ),
  'retention.logMaxMb': setting(
    z.int().min(1).max(100_000),
    256,
    'Largest single log',
    'A longer log keeps its start and its end.',
    { section: 'history', unit: 'MB' },
  ),
  'window.theme': setting(
    z.enum(['system', 'light', 'dark']),
    'system',
    'Theme',
    'Light, dark, or the same as the system.',
  ),
  'app.startAtLogin': setting(z.boolean(), false, 'Start at login', 'Start in the tray when you log in.'),
  'window.shortcut': setting(
    z.string().min(1).max(100).nullable(),
    'CommandOrControl+Alt+N',
    'Global shortcut',
    'Goes to the newest thing that needs you, from any program.',
  ),
  'editor.command': setting(
    z.array(z.string()).min(1).max(32).nullable(),
    null,
    'Editor',
    'The command behind Open in editor, with {file}, {line} and {column}. Leave it empty to detect one.',
  ),
  'window.checklist': setting(
    z.boolean(),
    true,
    'Setup checklist',
    'Show the first steps in the inbox until they are done.',
    { section: 'general', advanced: true },
  ),
};

export type SettingKey = keyof typeof SETTINGS;
export type Settings = { [Key in SettingKey]: (typeof SETTINGS)[Key]['default'] };

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];
export const AllSettings = z.object(
  Object.fromEntries(SETTING_KEYS.map((key) => [key, SETTINGS[key].schema])),
) as unknown as z.ZodType<Settings, Settings>;

/** Says why a setting does not take a new value. A stored value need only fit the schema, so an older one stays. */
export function refusalOf(key: SettingKey, value: unknown): string | undefined {
  const { error } = SETTINGS[key].schema.safeParse(value, { error: plainWords });
  if (error) return error.issues[0]?.message;
  return key === 'window.shortcut' && typeof value === 'string' ? shortcutProblem(value) : undefined;
}

export const DEFAULT_SETTINGS = Object.fromEntries(
  SETTING_KEYS.map((key) => [key, SETTINGS[key].default]),
) as Settings;

export function maxLogBytes(settings: Settings): number {
  return settings['retention.logMaxMb'] * 1024 * 1024;
}
