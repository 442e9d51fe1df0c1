import { stateDirectory } from '../../platform/files/paths';
import { surveyWithTasks } from '../../hooks/open-tasks';
import { describe, type HookSurvey, type Item } from '../../hooks/survey';
import { readTrust } from '../../hooks/trust';
import { EXIT, UsageError } from '../exit';
import { printable, printNote } from '../print';
import { workspaceFolder } from '../workspace';

const ID_LENGTH = 8;

/** The user's own hooks, then the workspace's. */
export function surveyBoth(folder: string): [own: HookSurvey, workspace: HookSurvey] {
  const workspace = workspaceFolder(folder);
  const home = stateDirectory();
  const trust = readTrust(home);
  if (trust.problem) printNote(trust.problem);
  return [surveyWithTasks(home, null, trust), surveyWithTasks(home, workspace, trust)];
}

/** A file that could not be read at all fails the command. */
export function reportProblems(surveys: HookSurvey[]): void {
  for (const problem of surveys.flatMap(({ problems }) => problems)) printNote(printable(problem));
  if (surveys.some(({ unreadable }) => unreadable)) process.exitCode = EXIT.failed;
}

export const shortId = (id: string): string => id.slice(0, ID_LENGTH);

export function lineOf(item: Item): string {
  return describe(item) + ('network' in item && item.network ? `  [network: ${item.network}]` : '');
}

/** Those whose id starts with `id`. Two equal hooks have the same one. */
export function withId<Named extends { id: string }>(candidates: Named[], id: string): Named[] {
  if (id.length < ID_LENGTH)
    throw new UsageError(`"${id}" is too short for an id: give ${ID_LENGTH} characters`);
  return candidates.filter((candidate) => candidate.id.startsWith(id));
}
