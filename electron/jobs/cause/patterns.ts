import { setFlagsFromString } from 'node:v8';

/**
 * Joins forms into one pattern, which V8 compiles straight to machine code at its first use. It would
 * otherwise make bytecode first, which for patterns this large takes longer than reading most logs.
 */
export function anyOf(flags: string, ...forms: (RegExp | string)[]): RegExp {
  const source = forms.map((form) => (typeof form === 'string' ? form : form.source)).join('|');
  // A pattern takes the setting when it is made, so no other is affected.
  setFlagsFromString('--regexp-tier-up-ticks=0');
  const pattern = new RegExp(source, flags);
  setFlagsFromString('--regexp-tier-up-ticks=1');
  return pattern;
}
