type Keys = Pick<KeyboardEvent, 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

/** The keys get Electron's names. Only letters, digits, arrows, Space and function keys have one here. */
export function acceleratorOf(
  { code, ctrlKey, altKey, shiftKey, metaKey }: Keys,
  platform: string,
): string | undefined {
  const key = /^(?:Key|Digit|Arrow|(?=F\d|Space$))(\w+)$/.exec(code)?.[1];
  const meta = platform === 'darwin' ? 'Command' : 'Super';
  const held = [metaKey && meta, ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);
  return key && [...held, key].join('+');
}

export function describeAccelerator(accelerator: string, platform: string): string {
  return accelerator
    .replace(/CommandOrControl|CmdOrCtrl/i, platform === 'darwin' ? 'Command' : 'Control')
    .replace('Control', 'Ctrl');
}
