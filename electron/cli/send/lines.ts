import { AppError } from '../../../shared/errors';
import { decodeStream } from '../decode';

/** Room for the longest body with every character escaped. */
export const MAX_LINE = 1024 * 1024;

/** The lines of a stream, a chunk's worth at a time and as soon as they are whole. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished = '';
  let count = 0;

  for await (const text of decodeStream(stream)) {
    const lines = (unfinished + text).split(/\r\n|\n|\r(?!$)/);
    unfinished = lines.pop() ?? '';
    count += lines.length;
    if (lines.length > 0) yield lines;
    if (unfinished.length > MAX_LINE) {
      throw new AppError(
        'BAD_REQUEST',
        `stdin:${count + 1}: the line is longer than the limit of ${MAX_LINE} characters`,
      );
    }
  }
  if (unfinished) yield [unfinished.replace(/\r$/, '')];
}
