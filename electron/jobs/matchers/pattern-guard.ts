import { createContext, Script, type Context } from 'node:vm';
import type { Line } from './block';

/** A line on which a pattern spends all of this is skipped. */
const SLICE_MS = 150;
/** What any sound pattern stays far below. Time beyond it is debt. */
const FREE_MS = { perCall: 2, perCharacter: 0.0005 };
const MAX_DEBT_MS = 600;
/** A built-in pattern cannot spend long on this little, and guarding it would start a thread. */
const HARMLESS_CHARACTERS = 300;

export type Matches = (RegExpExecArray | null)[];

/** Runs one owner's patterns, and gives up on them if they run away. JavaScript's can take exponential time. */
export class PatternGuard {
  private debtMs = 0;

  constructor(
    private readonly onGivingUp: () => void,
    private readonly isBuiltIn = false,
  ) {}

  get hasGivenUp(): boolean {
    return this.debtMs > MAX_DEBT_MS;
  }

  /** The match in each line. The list ends early if the guard gives up. */
  exec(regexp: RegExp, lines: Line[]): Matches {
    const matches: Matches = [];
    if (this.hasGivenUp) return matches;
    const characters = lines.reduce((sum, { text }) => sum + text.length, 0);
    if (this.isBuiltIn && characters <= HARMLESS_CHARACTERS)
      return lines.map(({ text }) => regexp.exec(text));
    let freeMs = FREE_MS.perCall + characters * FREE_MS.perCharacter;
    while (matches.length < lines.length && !this.hasGivenUp) {
      const done = matches.length;
      const spentMs = runForASlice(() => {
        for (let line; (line = lines[matches.length]);) matches.push(regexp.exec(line.text));
      });
      // A slice that a busy machine spent on other programs is no fault of the line's.
      if (matches.length === done && spentMs > SLICE_MS / 10) matches.push(null);
      this.debtMs = Math.max(0, this.debtMs + spentMs - freeMs);
      freeMs = 0;
    }
    if (this.hasGivenUp) this.onGivingUp();
    return matches;
  }
}

let sandbox: { context: Context; script: Script } | undefined;

/** Returns the processor time that it took. A script's timeout is the one way to interrupt a regular expression. */
function runForASlice(work: () => void): number {
  sandbox ??= { context: createContext(), script: new Script('work()') };
  const [startedAt, usage] = [performance.now(), process.cpuUsage()];
  sandbox.context.work = work;
  try {
    sandbox.script.runInContext(sandbox.context, { timeout: SLICE_MS });
  } catch (error) {
    // Any other error is a pattern too large or too deep for the engine.
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') return Infinity;
  }
  const { user, system } = process.cpuUsage(usage);
  return Math.min(performance.now() - startedAt, (user + system) / 1000);
}
