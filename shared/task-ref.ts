import { z } from 'zod';
import { LIMITS } from './limits';

/** Names one task among all projects. */
export const TaskRef = z.strictObject({
  workspace: z.string().max(LIMITS.path),
  label: z.string().max(LIMITS.name),
  daemon: z.string().max(LIMITS.name).optional(),
});
export type TaskRef = z.infer<typeof TaskRef>;

export function taskKey({ daemon, workspace, label }: TaskRef): string {
  return JSON.stringify([daemon ?? '', workspace, label]);
}
