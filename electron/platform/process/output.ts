import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Long enough for macOS to ask the user whether we may control their terminal. */
const TIMEOUT_MS = 15_000;
/** A listing of all processes with their arguments can pass Node's 1 MiB. */
const MAX_BYTES = 64 * 1024 * 1024;

interface Options {
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
  maxBytes?: number;
  encoding?: BufferEncoding;
}

/** What a helper program prints. It rejects if the program is missing, fails or hangs. */
export async function exactOutputOf(
  [program = '', ...args]: string[],
  { env = process.env, timeoutMs = TIMEOUT_MS, maxBytes = MAX_BYTES, encoding = 'utf8' }: Options = {},
): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, {
    env: environmentFor(program, env),
    encoding,
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: maxBytes,
    windowsHide: true,
  });
  return stdout;
}

/** The same, trimmed. */
export async function outputOf(argv: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  return (await exactOutputOf(argv, { env })).trim();
}

/** PowerShell 7's own, the user's and the machine's. The older one has them under WindowsPowerShell. */
const NEWER_MODULES = /\\(PowerShell(\\\d[^\\]*)?|Microsoft\.PowerShell(Preview)?_[^\\]*)\\Modules\\?$/i;

/**
 * Windows PowerShell cannot load the modules of PowerShell 7, and finds them first if we were started from
 * that. PowerShell 7 hides them only from a Windows PowerShell that it starts itself.
 */
export function environmentFor(program: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const name = /(^|[\\/])powershell(\.exe)?$/i.test(program)
    ? Object.keys(env).find((key) => key.toUpperCase() === 'PSMODULEPATH')
    : undefined;
  if (!name) return env;
  const folders = env[name]?.split(';').filter((folder) => !NEWER_MODULES.test(folder));
  return { ...env, [name]: folders?.join(';') };
}
