import { setFlagsFromString } from 'node:v8';

/**
 * Under steady work V8 would let its young generation grow to 50 MB, for no gain in speed here. Call this
 * once the process has started, since V8 rejects cached code while a setting differs.
 */
export function keepYoungGenerationSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}
