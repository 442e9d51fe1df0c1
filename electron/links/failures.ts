import { AppError, messageOf, systemCode } from '../../shared/errors';

/** A `stranger` is another user who listens where an accepted daemon was. `login` is ssh's refusal, and `setup` the far side's. */
export type FailureKind = 'refused' | 'silent' | 'token' | 'stranger' | 'login' | 'setup' | 'other';

/** The daemon was not reached, or is not one. */
export class LinkError extends AppError {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** The stranger's user name. */
    readonly owner?: string,
  ) {
    super('UNAVAILABLE', message);
  }
}

export function silence(): LinkError {
  return new LinkError('silent', 'the server does not answer');
}

export function refusedStatus(status: number | undefined): LinkError {
  return status === 401
    ? new LinkError('token', 'the server wants its token, and has not been given the right one')
    : new LinkError('other', `what answers there is not an AIDE server (HTTP ${status})`);
}

export function asLinkError(error: unknown): LinkError {
  if (error instanceof LinkError) return error;
  const code = systemCode(error);
  if (code === 'ECONNREFUSED') return new LinkError('refused', 'nothing listens at its address');
  if (code === 'ECONNRESET' || code === 'EPIPE') return new LinkError('other', 'the connection was closed');
  return new LinkError('other', messageOf(error));
}

export function unlessNotFound(error: unknown): null {
  if (error instanceof AppError && error.code === 'NOT_FOUND') return null;
  throw error;
}
