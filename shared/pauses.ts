import { DAY, HOUR } from './time';

/** The lengths that the tray, the window's menu and Settings offer. */
export const PAUSES = [
  { length: '30 minutes', ms: HOUR / 2 },
  { length: '1 hour', ms: HOUR },
  { length: '4 hours', ms: 4 * HOUR },
  { length: '1 day', ms: DAY },
];
