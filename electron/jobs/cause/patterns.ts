// V8 first compiles a pattern to bytecode and optimises that, and compiles it again at its second use.
// For patterns as large as these, that takes longer than reading most logs. Neither setting below changes a match.
import { setFlagsFromString } from 'node:v8';

/** Joins forms into one pattern. The V8 of Node 20 compiles it straight to machine code. */
export function anyOf(flags: string, ...forms: (RegExp | string)[]): RegExp {
  const source = forms.map((form) => (typeof form === 'string' ? form : form.source)).join('|');
  setFlagsFromString('--regexp-tier-up-ticks=0');
  const pattern = new RegExp(source, flags);
  setFlagsFromString('--regexp-tier-up-ticks=1');
  return pattern;
}

/** Later versions always make bytecode, and this spares them optimising it. */
export function withQuickCompilation<Result>(work: () => Result): Result {
  setFlagsFromString('--no-regexp-peephole-optimization');
  try {
    return work();
  } finally {
    // V8 rejects Node's cached code while any setting differs from its default.
    setFlagsFromString('--regexp-peephole-optimization');
  }
}
