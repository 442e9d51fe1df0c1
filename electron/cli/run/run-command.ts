import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import which from 'which';
import { isWindowsControlC } from '../../../shared/exit-code';
import { COMMAND_NAME } from '../../../shared/identity';
import { noteReportedRun } from '../../shells/reported-runs';
import { signalCode } from '../exit';
import { leaveByInterrupt, selfInForeground } from '../interrupt';
import { printable, printNote } from '../print';
import { launchInTerminal } from './in-terminal';
import type { Launched, OnOutput, CommandEnd } from './launch';
import { RunRecord } from './record';
import { failureOf, launchWithPipes } from './with-pipes';

const FORWARDED: NodeJS.Signals[] =
  process.platform === 'win32'
    ? ['SIGINT']
    : ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'];
const STOP_REQUESTS: (NodeJS.Signals | null)[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export async function runCommand(argv: string[], label: string | undefined): Promise<void> {
  // A closed terminal or pipe is the command's to notice.
  let hasLostReader = false;
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => (hasLostReader = true));
  const typedAtStart = lastTyped();
  const record = new RunRecord(argv, label);
  const launching = launch(argv, (stream, bytes) => record.write(stream, bytes));
  let wasAskedToStop = false;
  for (const signal of FORWARDED) {
    process.on(signal, () => {
      wasAskedToStop ||= STOP_REQUESTS.includes(signal);
      void launching.then((launched) => launched.forward(signal));
    });
  }

  const outcome = await (await launching).ended;
  const exitCode = outcome.exitCode ?? signalCode(outcome.signal ?? '');
  process.exitCode = exitCode;
  if (outcome.failure) explain(outcome.failure, argv);
  // A program may exit with 130 or 141 for reasons of its own, as a pipeline under `pipefail` does.
  const mayBeControlC = outcome.echoedControlC || lastTyped() !== typedAtStart;
  const cancelled =
    outcome.signal === 'SIGINT' ||
    isWindowsControlC(exitCode) ||
    (exitCode === signalCode('SIGINT') && mayBeControlC) ||
    (exitCode === signalCode('SIGPIPE') && hasLostReader);
  await record.end(outcome, exitCode === 0 ? 'passed' : wasAskedToStop || cancelled ? 'stopped' : 'failed');
  noteReportedRun();
  if (outcome.signal === 'SIGINT') await leaveByInterrupt(outcome.echoedControlC ? 'job' : 'self');
}

/** The time of the terminal's last input is the only trace of a Ctrl-C that a program reads as a key. */
function lastTyped(): number | undefined {
  return isatty(0) ? fstatSync(0).atimeMs : undefined;
}

async function launch(argv: string[], onOutput: OnOutput): Promise<Launched> {
  const [program = ''] = argv;
  // A Windows console sends Ctrl-C to all that it holds.
  const hasKeyboard = process.platform === 'win32' || (await selfInForeground()) !== undefined;
  // A command that is not found is left to the pipes, where the system says why.
  const wantsTerminal =
    process.platform !== 'win32' &&
    hasKeyboard &&
    [0, 1, 2].every((descriptor) => isatty(descriptor)) &&
    which.sync(program, { nothrow: true }) !== null;
  try {
    const launched = wantsTerminal
      ? await launchInTerminal(argv, onOutput).catch(() => undefined)
      : undefined;
    return launched ?? launchWithPipes(argv, onOutput, hasKeyboard);
  } catch (error) {
    return { ended: Promise.resolve<CommandEnd>(failureOf(program, error)), forward: () => {} };
  }
}

function explain(failure: string, [program = '']: string[]): void {
  printNote(`${COMMAND_NAME}: ${printable(failure)}`);
  if (!failure.startsWith('command not found') || /[\\/]/.test(program.split(' ')[0] ?? '')) return;
  printNote(
    'run starts programs. For an alias, a function or a pipeline, give it a shell: run -- bash -ic "..."',
  );
}
