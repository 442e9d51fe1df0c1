/** Electron has several names for each modifier. */
const MODIFIERS = {
  control: /^(control|ctrl|commandorcontrol|cmdorctrl)$/,
  command: /^(command|cmd)$/,
  alt: /^(alt|option|altgr)$/,
  shift: /^shift$/,
  super: /^(super|meta)$/,
};

const EDITING_KEY = /^([a-z\d]|enter|return|tab|esc|escape|backspace|delete|home|end|up|down|left|right)$/;
const TYPING_KEY = /^(.|space|plus)$/;

/**
 * Says why these keys will not do as the global shortcut. That takes its keys from every program, so
 * Control+C would no longer stop a command in any terminal.
 */
export function shortcutProblem(accelerator: string): string | undefined {
  const parts = accelerator.toLowerCase().split(/\s*\+\s*/);
  const key = parts.pop() ?? '';
  const held = Object.entries(MODIFIERS)
    .filter(([, names]) => parts.some((part) => names.test(part)))
    .map(([name]) => name)
    .join('+');
  const isNeeded =
    ((held === '' || held === 'shift') && (TYPING_KEY.test(key) || EDITING_KEY.test(key))) ||
    (['control', 'command', 'alt'].includes(held) && EDITING_KEY.test(key)) ||
    // Terminals copy and paste with these.
    (held === 'control+shift' && /^[cv]$/.test(key));
  return isNeeded ? 'other programs need those keys. Hold two modifiers, as in Ctrl+Alt+N' : undefined;
}
