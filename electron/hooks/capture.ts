import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../shared/limits';
import { fitBytes } from '../../shared/text';

// Room for the colour codes, which do not count.
const RAW_LENGTH = LIMITS.detailBytes * 8;

/** The start of what a hook prints, both streams in the order of arrival. The rest is read and dropped. */
export class Capture {
  private raw = '';

  /** One for each stream, since a character may straddle two of its chunks. */
  reader(): (chunk: Buffer) => void {
    const decoder = new StringDecoder();
    return (chunk) => {
      if (this.raw.length < RAW_LENGTH) this.raw += decoder.write(chunk);
    };
  }

  get text(): string {
    const plain = stripVTControlCharacters(this.raw).replaceAll('\0', '');
    return fitBytes(plain, LIMITS.detailBytes).trimEnd();
  }
}
