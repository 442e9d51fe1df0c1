import type { AgentEvent, CommandEnded, JobCycle, JobEvent, Message } from '../../shared/event';
import { HOOK_NOTICE_TAG } from '../../shared/hook';
import type { Notification } from '../../shared/notification';
import { durationOf, wordCommand, wordCycle, wordJob } from '../../shared/wording';
import type { Circumstances } from './arrival';

/** What a notification says, as opposed to what has become of it. */
export type Content = Omit<
  Notification,
  'id' | 'createdAt' | 'read' | 'count' | 'waiting' | 'delivery' | 'snoozedUntil'
>;

/** A notification that is not stored yet. */
export interface Draft {
  content: Content;
  circumstances: Circumstances;
  read?: boolean;
}

export function taskThread({ daemon, job }: JobEvent | JobCycle): string {
  return JSON.stringify(['task', daemon, job.workspace, job.label]);
}

export function agentThread({
  machine,
  agent,
  session,
}: Pick<AgentEvent, 'machine' | 'agent' | 'session'>): string {
  return JSON.stringify(['agent', machine, agent, session]);
}

type Place = Pick<
  Content,
  'project' | 'repository' | 'branch' | 'workspace' | 'origin' | 'daemon' | 'machine'
>;

export function placeOf({ project, repository, branch, workspace, origin, daemon, machine }: Place): Place {
  return { project, repository, branch, workspace, origin, daemon, machine };
}

export function messageDraft({ kind, key, at, late, read, fromHook, quiet, ...content }: Message): Draft {
  const isHookNotice = content.tag?.startsWith(HOOK_NOTICE_TAG) === true && content.source !== 'user';
  const prefix = `${content.project}: `;
  // A row has the project on its chip, so the app's own notice leaves it out of the headline.
  const headline = isHookNotice && content.title.startsWith(prefix) && content.title.slice(prefix.length);
  return {
    content: { kind: isHookNotice ? 'hook.notice' : 'message', ...content, ...(headline && { headline }) },
    circumstances: { quiet },
  };
}

export function commandDraft(event: CommandEnded): Draft {
  const { machine, workspace, program, jobId, durationMs, exitCode } = event;
  const content: Content = {
    ...wordCommand(event),
    ...placeOf(event),
    thread: JSON.stringify(['command', machine, workspace, program]),
    label: program,
    jobId,
    durationMs,
    exitCode: exitCode ?? undefined,
  };
  return { content, circumstances: {} };
}

function jobFacts(event: JobEvent | JobCycle): Partial<Content> {
  const { job, daemon, machine } = event;
  return {
    ...placeOf({ ...job, daemon, machine }),
    thread: taskThread(event),
    jobId: job.id,
    label: job.label,
    ...(job.problems.length > 0 && { problems: job.problems }),
  };
}

export function jobDraft(event: JobEvent): Draft {
  const { job } = event;
  const stopped = job.status === 'stopped';
  return {
    content: {
      ...wordJob(job),
      ...jobFacts(event),
      durationMs: durationOf(job),
      exitCode: job.exitCode ?? undefined,
    },
    circumstances: {
      quiet: stopped ? 'You stopped it' : undefined,
      terminalNotifies: job.terminalNotifies,
      inBackground: job.inBackground,
      // Nobody watches what was started from the tray or detached, so its end is news however soon.
      onlyIfLong: job.startedFrom !== 'tray' && job.startedFrom !== 'detach',
    },
    read: stopped,
  };
}

export function cycleDraft(event: JobCycle): Draft {
  return { content: { ...wordCycle(event), ...jobFacts(event) }, circumstances: {} };
}
