import { TextDecoder } from 'node:util';
import { encodingOf } from '../platform/files/text-file';

/** The length of a UTF-16 byte order mark. */
const MARK_BYTES = 2;

/** The text of a stream, as it comes. Windows PowerShell writes what it redirects as UTF-16. */
export async function* decodeStream(stream: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let start = Buffer.alloc(0);
  for await (let chunk of stream) {
    if (!decoder) {
      chunk = start = Buffer.concat([start, chunk]);
      if (start.length < MARK_BYTES) continue;
      decoder = new TextDecoder(encodingOf(start));
    }
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder?.decode() ?? start.toString();
}
