import { existsSync } from 'node:fs';
import path from 'node:path';
import { Writable } from 'node:stream';
import { needsAnswer, type TaskInput } from '../../../shared/task';
import { signalCode } from '../exit';
import { ownsTerminal } from '../interrupt';
import { isScreen, keyboardReader } from '../keyboard';
import { printable, printNote } from '../print';

/** The answers that were given, and on a terminal those that the user types for the rest. */
export async function completeAnswers(
  inputs: TaskInput[],
  given: Record<string, string>,
): Promise<Record<string, string>> {
  const answers = new Map(Object.entries(given));
  for (const input of inputs) {
    const { id, fromEditor, remembered, kind } = input;
    const typed = !answers.has(id) && needsAnswer(input) && (await mayAsk()) ? await ask(input) : undefined;
    if (typed !== undefined) answers.set(id, typed);
    const answer = answers.get(id);
    if (answer === undefined && fromEditor && remembered !== undefined)
      printNote(printable(`Using ${id}=${remembered}, as last time. --input ${id}=VALUE changes it.`));
    // The shell completed it from this folder, which may not be the workspace.
    if (answer && kind && existsSync(answer)) answers.set(id, path.resolve(answer));
  }
  return Object.fromEntries(answers);
}

/** On Windows the keyboard may be there though stdin is no terminal. */
async function mayAsk(): Promise<boolean> {
  return process.platform === 'win32' ? isScreen(1) && isScreen(2) : ownsTerminal();
}

/** Undefined if there is no keyboard. */
async function ask({
  id,
  description,
  options,
  password,
  remembered,
}: TaskInput): Promise<string | undefined> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  // Node's line editing needs an output that it knows for a terminal. Without one, the console edits and echoes.
  const reader = password
    ? keyboardReader(unseen, true)
    : keyboardReader(process.stderr, process.stderr.isTTY === true);
  if (!reader) return undefined;
  for (const { label, value } of options ?? [])
    printNote(printable(`  ${label === value ? value : `${value}  ${label}`}`));
  const prompt = printable(`${description ?? id}${remembered ? ` [${remembered}]` : ''}: `);
  const leave = (): never => {
    printNote('');
    process.exit(signalCode('SIGINT'));
  };
  if (password) process.stderr.write(prompt);
  const answer = await reader.on('close', leave).question(prompt).catch(leave);
  reader.off('close', leave).close();
  if (password) printNote('');
  return answer || (remembered ?? '');
}
