import type { Approval } from '../../../shared/api/hooks';
import { AppError } from '../../../shared/errors';
import { realFolder } from '../../platform/files/folder';
import { stateDirectory } from '../../platform/files/paths';
import { approve, waitingIn, type Item } from '../../hooks/survey';
import { changeTrust, readTrust } from '../../hooks/trust';
import { UsageError } from '../exit';
import { isYes, typedLines } from '../keyboard';
import { printable, printLine, printNote } from '../print';
import { lineOf, reportProblems, surveyBoth, withId } from './findings';
import { namedFolder } from '../workspace';

export async function trustWorkspace(folder: string): Promise<void> {
  const [, found] = surveyBoth(folder);
  const waiting = waitingIn(found);
  const held = waiting.filter(({ state }) => state === 'needs consent');
  await approveAndSay(waiting.filter((item) => !held.includes(item)));
  for (const item of held) printNote(`Not approved, as it needs consent of its own: ${lineOf(item)}`);
  if (held.length > 0) printNote('"aide-notify hooks approve" gives it.');
  if (waiting.length === 0) printNote('Nothing waits for approval.');
  reportProblems([found]);
}

export async function approveWaiting(folder: string, yes = false): Promise<void> {
  const surveys = surveyBoth(folder);
  const waiting = surveys.flatMap(waitingIn);
  reportProblems(surveys);
  if (waiting.length === 0) printNote('Nothing waits for approval.');
  else await approveAndSay(yes ? waiting : await ask(waiting));
}

async function ask(waiting: Item[]): Promise<Item[]> {
  const lines = typedLines();
  if (!lines) {
    for (const item of waiting) printNote(`Waits: ${lineOf(item)}`);
    throw new UsageError('there is no terminal to ask on; --yes approves all of these');
  }
  const answers = lines[Symbol.asyncIterator]();
  const agreed: Item[] = [];
  for (const item of waiting) {
    const question = item.state === 'needs consent' ? 'It looks like network use. Allow it?' : 'Approve it?';
    process.stderr.write(`${lineOf(item)}\n  ${question} [y/N] `);
    const answer = await answers.next();
    if (answer.done) break;
    if (isYes(answer.value)) agreed.push(item);
  }
  lines.close();
  return agreed;
}

async function approveAndSay(items: Item[]): Promise<void> {
  await approve(stateDirectory(), items);
  for (const item of items) printLine(`Approved: ${lineOf(item)}`);
}

/** With no ids, all of the workspace's, whose folder may be gone by now. */
export async function revokeApprovals(ids: string[], folder: string): Promise<void> {
  const home = stateDirectory();
  const { approvals, problem } = readTrust(home);
  if (problem) throw new AppError('CONFLICT', problem);
  const workspace = realFolder(namedFolder(folder));
  const revoked = new Set(
    ids.length > 0
      ? ids.flatMap((id) => approvalsNamed(id, approvals, folder))
      : approvals.filter((approval) => approval.workspace === workspace),
  );
  await changeTrust(home, { revoke: [...revoked].map(({ id }) => id) });
  for (const { kind, summary } of revoked) printLine(`Revoked ${kind}: ${printable(summary)}`);
  if (revoked.size === 0) printNote(`Nothing is approved in ${printable(workspace)}.`);
}

/** A hook's id stands for its consent too. */
function approvalsNamed(id: string, approvals: Approval[], folder: string): Approval[] {
  const items = surveyBoth(folder).flatMap(({ hooks, tasks }): Item[] => [...hooks, ...tasks]);
  const ofItems = withId(items, id).flatMap((item) => item.approvals);
  const found = [...withId(approvals, id), ...approvals.filter((approval) => ofItems.includes(approval.id))];
  if (found.length === 0) throw new AppError('NOT_FOUND', `no approval has the id ${printable(id)}`);
  return found;
}
