import type { HookEvent } from '../../shared/hook';

export const EVENT_TITLES: Record<HookEvent, string> = {
  'task.started': 'When a task starts',
  'task.completed': 'When a task passes',
  'task.failed': 'When a task fails',
  'diagnostics.new': 'When a task reports problems',
  'agent.waiting': 'When an agent waits on you',
  'agent.finished': 'When an agent finishes',
  'command.finished': 'When a long shell command ends',
};

const VARIABLES = {
  AIDE_TASK_LABEL: 'The name of the task or command',
  AIDE_EXIT_CODE: 'Its exit code',
  AIDE_DURATION_MS: 'How long it took, in milliseconds',
  AIDE_OUTPUT_FILE: 'A file with its output',
  AIDE_JOB_ID: 'The id that aide-notify output takes',
  AIDE_WORKSPACE: "The project's folder",
  AIDE_EVENT: 'The name of the event',
};

/** These variables have no value at the event. */
const UNSET: Partial<Record<HookEvent, RegExp>> = {
  'task.started': /EXIT_CODE|DURATION|OUTPUT/,
  'agent.waiting': /LABEL|EXIT_CODE|DURATION|OUTPUT|JOB/,
  'agent.finished': /LABEL|EXIT_CODE|DURATION|OUTPUT|JOB/,
  'command.finished': /OUTPUT|JOB/,
};

export function variablesOf(event: HookEvent): [string, string][] {
  return Object.entries(VARIABLES).filter(([name]) => !UNSET[event]?.test(name));
}
