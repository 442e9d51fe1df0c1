import { randomBytes } from 'node:crypto';
import type { Answer } from '../../shared/request';
import type { QuickAnswers } from '../core/answers';
import type { Publication } from './api';
import type { Topic } from './topic';

/** Far more than are ever open. The oldest go first. */
const MAX_TOKENS = 1_000;

/** A request that the phone can show whole, with the topic that takes its answer. */
export interface Answerable {
  notificationId: string;
  requestId: string;
  quick: QuickAnswers;
  topic: Topic;
}

/** What one button stands for. */
export interface Press {
  notificationId: string;
  requestId: string;
  answer: Answer;
  expiresAt: number;
  isSpent?: boolean;
}

/**
 * The phone's buttons. Each posts a token of its own to the topic for answers, which is all that proves a
 * press. Tokens are never stored, so none outlives this run of the app.
 */
export class PhoneButtons {
  private readonly presses = new Map<string, Press>();

  issue(
    { notificationId, requestId, quick, topic }: Answerable,
    expiresAt: number,
  ): Pick<Publication, 'message' | 'actions'> {
    const actions = quick.options.map(({ label, answer }) => {
      const token = randomBytes(24).toString('base64url');
      this.presses.set(token, { notificationId, requestId, answer, expiresAt });
      // The address has no password, since whoever reads the message reads the button too.
      return {
        action: 'http' as const,
        label,
        url: topic.address,
        method: 'POST' as const,
        body: token,
        clear: true,
      };
    });
    for (const token of [...this.presses.keys()].slice(0, -MAX_TOKENS)) this.presses.delete(token);
    return { message: quick.text, actions };
  }

  /** Spends the token, and with it those of the request's other buttons. */
  redeem(token: string): Press | undefined {
    const pressed = this.presses.get(token);
    if (!pressed || pressed.isSpent) return undefined;
    for (const press of this.presses.values())
      if (press.requestId === pressed.requestId) press.isSpent = true;
    return pressed;
  }
}
