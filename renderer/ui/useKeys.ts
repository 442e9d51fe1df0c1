import { useEffect, useEffectEvent } from 'react';
import { platform } from './host';

/** A key is named as in `j`, `J`, `Enter`, `Shift+ArrowDown` or `Mod+a`. Mod is Ctrl or Command. */
export type Keys = Record<string, (() => void) | false | undefined>;

export const MOD = platform === 'darwin' ? '⌘' : 'Ctrl';

/** Only moving repeats: a held Delete must not empty the inbox. */
const REPEATS = /^([jknp]$|Arrow|Page)/i;

/** The keys work in the whole window, but a field, a dialog, a menu or a button keeps those that are its own. */
export function useKeys(keys: Keys): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const handler = keys[nameOf(event)];
    if (!handler || event.defaultPrevented || belongsToTarget(event)) return;
    event.preventDefault();
    if (!event.repeat || REPEATS.test(event.key)) handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

function nameOf(event: KeyboardEvent): string {
  // Some layouts type `/` or `?` with AltGr, which Windows reports as Ctrl and Alt.
  if (event.getModifierState('AltGraph')) return event.key;
  const mod = event.ctrlKey || event.metaKey ? 'Mod+' : '';
  const shift = event.shiftKey && event.key.length > 1 ? 'Shift+' : '';
  // Caps Lock changes a letter's case too.
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  return `${mod}${event.altKey ? 'Alt+' : ''}${shift}${event.key.length > 1 ? event.key : letter}`;
}

function belongsToTarget({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open], [role="menu"]')) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('select') && (key === 'Escape' || key === '/')) return false;
  if (target.matches('input:not([type="checkbox"]), textarea, select'))
    return !(ctrlKey || metaKey) || !/^[\dfk,]$/i.test(key);
  return (key === 'Enter' || key === ' ') && target.matches('button, a, summary, input');
}
