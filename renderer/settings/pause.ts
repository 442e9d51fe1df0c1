import { act } from '../ui/api';

/** Null resumes. */
export function pauseFor(ms: number | null): void {
  void act('setSetting', { key: 'notifications.pausedUntil', value: ms && Date.now() + ms });
}
