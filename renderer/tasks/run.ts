import { taskKey, type TaskRef } from '../../shared/task-ref';
import type { TaskInput } from '../../shared/task';
import { act } from '../ui/api';
import { createStore } from '../ui/store';

export interface InputsRequest {
  task: TaskRef;
  inputs: TaskInput[];
  onStarted?: (jobId: string) => void;
}

/** The form is open while this is set. */
export const inputsRequest = createStore<InputsRequest | null>(null);
/** These tasks were asked for and have no job yet, which takes a while when the task runner must start. */
export const startingTasks = createStore<string[]>([]);

/** A task that has inputs asks for them first. */
export async function runTask(task: TaskRef, onStarted?: (jobId: string) => void): Promise<void> {
  const key = taskKey(task);
  if (startingTasks.get().includes(key)) return;
  startingTasks.set([...startingTasks.get(), key]);
  try {
    const known = await act('listWorkspaces', {});
    if (!known.ok) return;
    const inputs = known.data
      .find(({ path, daemon }) => path === task.workspace && daemon?.id === task.daemon)
      ?.tasks.find(({ label }) => label === task.label)?.inputs;
    if (inputs?.length) return inputsRequest.set({ task, inputs, onStarted });
    const started = await act('runTask', { ...task, startedFrom: 'window' });
    if (started.ok) onStarted?.(started.data.jobId);
  } finally {
    startingTasks.set(startingTasks.get().filter((other) => other !== key));
  }
}
