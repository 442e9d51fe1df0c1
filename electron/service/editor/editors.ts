import { realpath } from 'node:fs/promises';
import path from 'node:path';
import which from 'which';
import { AppError } from '../../../shared/errors';
import type { Via } from '../../../shared/machine';
import type { Origin } from '../../../shared/origin';
import { vsCodeAuthority, zedUrl } from './remote';

export interface Target {
  /** Absolute, so that no editor can take it for an option. */
  file: string;
  line: number;
  column: number | null;
}

export interface Machine {
  env: NodeJS.ProcessEnv;
  platform: NodeJS.Platform;
  /** The terminal in which the job was started, if any. */
  origin?: Origin;
}

interface Editor {
  programs: string[];
  args: string[];
  inTerminal?: boolean;
}

const PLACE = '{file}:{line}:{column}';
const VS_CODES = ['code', 'cursor', 'windsurf', 'code-insiders', 'codium', 'code-oss'];
const ZEDS = ['zed', 'zeditor'];
const JETBRAINS = 'idea webstorm pycharm goland clion rider phpstorm rubymine rustrover studio'.split(' ');

/** In the order in which installed ones are chosen. */
const EDITORS: Editor[] = [
  { programs: VS_CODES, args: ['--goto', PLACE] },
  { programs: [...ZEDS, 'subl'], args: [PLACE] },
  {
    programs: JETBRAINS.flatMap((name) => [name, `${name}64`]),
    args: ['--line', '{line}', '--column', '{column}', '{file}'],
  },
  { programs: ['kate', 'kwrite', 'geany'], args: ['--line', '{line}', '--column', '{column}', '{file}'] },
  { programs: ['gvim', 'mvim'], args: ['+call cursor({line},{column})', '{file}'] },
  { programs: ['emacs', 'gedit', 'gnome-text-editor'], args: ['+{line}:{column}', '{file}'] },
  { programs: ['notepad++'], args: ['-n{line}', '-c{column}', '{file}'] },
  {
    programs: ['emacsclient'],
    args: ['--no-wait', '--alternate-editor=emacs', '+{line}:{column}', '{file}'],
  },
  { programs: ['nvim', 'vim', 'vi'], args: ['+call cursor({line},{column})', '{file}'], inTerminal: true },
  { programs: ['hx', 'helix'], args: [PLACE], inTerminal: true },
  { programs: ['micro', 'kak'], args: ['+{line}:{column}', '{file}'], inTerminal: true },
  { programs: ['nano'], args: ['+{line},{column}', '{file}'], inTerminal: true },
];
/** Desktops ship these, so that they are installed says nothing of what the user prefers. */
const STOCK = ['kate', 'kwrite', 'gedit', 'gnome-text-editor', 'emacsclient'];

/** Each with the arguments after which it takes a command. */
const TERMINALS = [
  ['xdg-terminal-exec'],
  ['kitty'],
  ['ghostty', '-e'],
  ['wezterm', 'start', '--'],
  ['alacritty', '-e'],
  ['foot'],
  ['konsole', '-e'],
  ['gnome-terminal', '--'],
  ['ptyxis', '--'],
  ['xfce4-terminal', '-x'],
  ['mate-terminal', '-x'],
  ['x-terminal-emulator', '-e'],
  ['xterm', '-e'],
];

/** These cannot open a window on the other kind of display. */
const NEEDS_DISPLAY: Record<string, string> = { foot: 'WAYLAND_DISPLAY', xterm: 'DISPLAY' };

/** Where a Mac keeps editors' commands until the user puts them on the PATH. */
const MAC_FOLDERS = [
  'Visual Studio Code.app/Contents/Resources/app/bin',
  'Cursor.app/Contents/Resources/app/bin',
  'Sublime Text.app/Contents/SharedSupport/bin',
].map((folder) => `/Applications/${folder}`);

/** The command that opens the target: the user's own if set, else that of the editor they most likely use. */
export async function editorCommand(
  setting: string[] | null,
  target: Target,
  machine: Machine,
): Promise<string[]> {
  const template = setting ?? (await detect(machine));
  const values = {
    file: target.file,
    line: Math.max(1, target.line),
    column: Math.max(1, target.column ?? 1),
  };
  const named = template.some((part) => part.includes('{file}')) ? template : withFileArguments(template);
  // In one pass, so that a file with "{line}" in its name keeps it.
  return named.map((part) =>
    part.replace(/\{(file|line|column)\}/g, (_, name: keyof typeof values) => String(values[name])),
  );
}

/** The command that opens a file of a connected machine, in an editor that can reach it. */
export async function farEditorCommand(
  setting: string[] | null,
  { file, line, column }: Target,
  machine: Machine,
  via: Via,
): Promise<string[]> {
  const place = `:${Math.max(1, line)}:${Math.max(1, column ?? 1)}`;
  const [authority, url] = [vsCodeAuthority(via), zedUrl(via, file)];
  const [usual = ''] = setting ?? (await detect(machine).catch(() => []));
  for (const program of await installed([usual, ...VS_CODES, ...ZEDS], machine)) {
    if (authority && VS_CODES.includes(nameOf(program)))
      return [program, '--remote', authority, '--goto', file + place];
    if (url && ZEDS.includes(nameOf(program))) return [program, url + place];
  }
  const need = authority
    ? 'VS Code or one of its forks'
    : 'a machine that was connected by ssh, wsl or docker';
  throw new AppError(
    'NOT_FOUND',
    `${file}${place} is on another machine. Opening it from here needs ${need}.`,
  );
}

/** The program that would open a file. Rejects if there is none. */
export async function editorProgram(setting: string[] | null, machine: Machine): Promise<string> {
  const command = setting ?? (await detect(machine));
  // An editor that needs a terminal comes after that terminal's own words.
  const program = (setting ? undefined : command.find(editorOf)) ?? command[0] ?? '';
  const [found] = await installed([program], machine);
  if (found) return found;
  throw new AppError('NOT_FOUND', `The editor ${program} was not found`);
}

async function detect(machine: Machine): Promise<string[]> {
  const { env, origin } = machine;
  const [chosen] = await installed([env.VISUAL, env.EDITOR].flatMap(programOf), machine);
  const editor = chosen === undefined ? undefined : editorOf(chosen);
  if (chosen && editor && !editor.inTerminal) return [chosen];

  // A job that was started in an editor's terminal goes back to that editor.
  const host = [origin?.TERM_PROGRAM, origin?.VSCODE_GIT_ASKPASS_NODE].join().toLowerCase();
  const hosts = [...VS_CODES.slice(1), 'zed'].filter((name) => new RegExp(`\\b${name}\\b`).test(host));
  const windowed = EDITORS.flatMap(({ programs, inTerminal }) => (inTerminal ? [] : programs));
  const [found] = await installed([...hosts, ...windowed.filter((name) => !STOCK.includes(name))], machine);
  if (found) return [found];

  if (chosen && editor && machine.platform === 'linux') {
    for (const [terminal = '', ...args] of TERMINALS)
      if (await canOpen(terminal, machine)) return [terminal, ...args, ...withFileArguments([chosen])];
  }
  const [last] = chosen && !editor ? [chosen] : await installed(STOCK, machine);
  if (last) return [last];
  const missing = chosen
    ? `${path.basename(chosen)} needs a terminal, and none that can open here was found`
    : 'No editor was found';
  throw new AppError(
    'NOT_FOUND',
    `${missing}. Name yours under Editor in Settings, as in: code --goto {file}:{line}:{column}`,
  );
}

async function canOpen(terminal: string, machine: Machine): Promise<boolean> {
  const [found] = await installed([terminal], machine);
  if (!found) return false;
  // Debian's x-terminal-emulator is a link to one of the others.
  const needs = NEEDS_DISPLAY[path.basename(await realpath(found))];
  return needs === undefined || Boolean(machine.env[needs]);
}

function withFileArguments(command: string[]): string[] {
  const args = editorOf(command[0] ?? '')?.args ?? ['{file}'];
  return [...command, ...args.filter((arg) => !command.includes(arg))];
}

function nameOf(program: string): string {
  return path.win32
    .basename(program)
    .replace(/\.(?:exe|cmd|bat|sh)$/i, '')
    .toLowerCase();
}

function editorOf(program: string): Editor | undefined {
  return EDITORS.find(({ programs }) => programs.includes(nameOf(program)));
}

/** `code --wait` names the program `code`; its options are meant for git. */
function programOf(variable: string | undefined): string[] {
  const program = variable
    ?.replace(/\s+-.*/s, '')
    .replace(/["']/g, '')
    .trim();
  return program ? [program] : [];
}

async function installed(programs: string[], { env, platform }: Machine): Promise<string[]> {
  const folders = [env.PATH ?? env.Path ?? '', ...(platform === 'darwin' ? MAC_FOLDERS : [])];
  const options = { path: folders.join(path.delimiter), nothrow: true } as const;
  return (await Promise.all(programs.map((name) => which(name, options)))).flatMap((found) => found ?? []);
}
