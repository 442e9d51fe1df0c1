import type { TaskRequest } from '../../../shared/api/workspaces';
import { callApp } from '../../transport/socket/client';
import { HOOK_MARK } from '../../transport/deliver';
import { printLine } from '../print';
import { completeAnswers } from './questions';
import { workspaceFolder } from '../workspace';

export interface RunOptions {
  workspace: string;
  input?: Record<string, string>;
  detach?: boolean;
}

export async function runTask(
  label: string,
  { workspace: folder, input = {}, detach }: RunOptions,
): Promise<void> {
  const workspace = workspaceFolder(folder);
  const request = {
    workspace,
    label,
    inputs: await completeAnswers(await callApp('taskInputs', { workspace, label }), input),
    startedFrom: 'detach',
    caller: { env: process.env as Record<string, string> },
    ...(process.env[HOOK_MARK] && { fromHook: true }),
  } satisfies TaskRequest;
  if (detach) return printLine((await callApp('runTask', request)).jobId);
  await (await import('./attached')).runAttached(request);
}
