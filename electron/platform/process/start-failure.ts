import path from 'node:path';
import which from 'which';
import { isNotFound, messageOf, systemCode } from '../../../shared/errors';

/** Why a program did not start, in a shell's words. */
export function startFailure(program: string, error: unknown): string {
  if (isNotFound(error)) return `command not found: ${program}`;
  if (systemCode(error) === 'EACCES') return `permission denied: ${program}`;
  return `cannot execute: ${program} (${messageOf(error)})`;
}

/** A shell's code for what could not start. It goes by the words, since a job's record keeps nothing else of it. */
export function startFailureCode(failure: string): number {
  return /^cannot execute: |permission denied|EACCES/.test(failure) ? 126 : 127;
}

/** On a POSIX system. A program that cannot start is best given no wrapper, so that the system says why. */
export function canStart(program: string, cwd: string, PATH: string | undefined): boolean {
  const file = program.includes('/') ? path.resolve(cwd, program) : program;
  return !!PATH && which.sync(file, { path: PATH, nothrow: true }) !== null;
}
