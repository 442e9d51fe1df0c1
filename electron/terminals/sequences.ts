import { printableLine } from '../../shared/text';

/** The number of the OSC sequence that a terminal shows as a notification. `bell` shows none. */
export type Dialect = 9 | 99 | 777 | 'bell';

const ESC = '\x1b';
const BEL = '\x07';
const ST = `${ESC}\\`;
// Both fit in the 768 bytes that GNU screen passes on, unless most of the text is not Latin.
const MAX_TITLE = 120;
const MAX_BODY = 240;

const BY_NAME: [RegExp, Dialect][] = [
  [/kitty|vscode/i, 99],
  [/iterm|ghostty/i, 9],
  [/wezterm|warp|^foot|konsole/i, 777],
  [/apple_terminal|alacritty/i, 'bell'],
];

const BY_VARIABLE: [string, Dialect][] = [
  ['KITTY_WINDOW_ID', 99],
  ['ITERM_SESSION_ID', 9],
  ['GHOSTTY_RESOURCES_DIR', 9],
  ['WEZTERM_PANE', 777],
  ['KONSOLE_VERSION', 777],
  ['WT_SESSION', 'bell'],
  ['VTE_VERSION', 'bell'],
  ['ALACRITTY_WINDOW_ID', 'bell'],
  ['XTERM_VERSION', 'bell'],
];

/** Undefined if the terminal is not known. Names go first: other variables may be an outer terminal's. */
export function dialectOf(env: NodeJS.ProcessEnv): Dialect | undefined {
  for (const name of [env.TERM_PROGRAM, env.TERM, env.LC_TERMINAL]) {
    const known = BY_NAME.find(([pattern]) => pattern.test(name ?? ''));
    if (known) return known[1];
  }
  // Stock urxvt shows OSC 777 only through an extension, but takes nothing else.
  return env.TERM?.startsWith('rxvt') ? 777 : BY_VARIABLE.find(([variable]) => env[variable])?.[1];
}

/** Whether this terminal makes a notification of an OSC sequence that a command writes straight to it. */
export function showsUnasked(env: NodeJS.ProcessEnv, payload: string): boolean {
  // A multiplexer drops them. iTerm2 and urxvt show them only if the user has arranged it.
  if (env.TMUX || env.STY || env.ZELLIJ || /iterm|rxvt/i.test(`${env.TERM_PROGRAM} ${env.TERM}`))
    return false;
  const takesAll = /kitty|ghostty|wezterm/i.test(env.TERM_PROGRAM ?? env.TERM ?? '');
  const codes = [dialectOf(env), ...(takesAll ? [9, 777] : [])];
  return codes.some((code) => typeof code === 'number' && payload.startsWith(`${code};`));
}

/** The sequences that make one notification. `id` tells it from others in the same terminal. */
export function notificationSequences(dialect: Dialect, id: string, title: string, body = ''): string[] {
  // With no control character, text cannot end the sequence that carries it.
  const head = printableLine(title, MAX_TITLE);
  const rest = printableLine(body, MAX_BODY);
  switch (dialect) {
    case 'bell':
      return [BEL];
    case 9: {
      // Digits and a semicolon at the start would make it one of ConEmu's commands.
      const text = (rest ? `${head}: ${rest}` : head).replace(/^(\d+);/, '$1,');
      return [`${ESC}]9;${text}${BEL}`];
    }
    case 777:
      return [`${ESC}]777;notify;${head.replaceAll(';', ',')};${rest.replaceAll(';', ',')}${BEL}`];
    case 99:
      return rest
        ? [`${ESC}]99;i=${id}:d=0;${head}${BEL}`, `${ESC}]99;i=${id}:p=body;${rest}${BEL}`]
        : [`${ESC}]99;i=${id};${head}${BEL}`];
  }
}

export function throughTmux(sequence: string): string {
  return sequence === BEL ? BEL : `${ESC}Ptmux;${sequence.replaceAll(ESC, ESC + ESC)}${ST}`;
}

export function throughScreen(sequence: string): string {
  return sequence === BEL ? BEL : `${ESC}P${sequence}${ST}`;
}
