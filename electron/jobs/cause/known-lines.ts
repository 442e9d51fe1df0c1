/** A word with no digit, or a short number or code that is no part of a time, a duration or a place. */
const STABLE = { digits: 3, notAfter: '.:,/-(', notBefore: /[.:,/-]\d| ?[mµn]?s\b/y };
const TEMPORARY_FOLDER = '/tmp/';

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isLetter = (code: number): boolean => code > 0x7f || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
const isHexLetter = (code: number): boolean => (code | 0x20) <= 0x66;

/**
 * A 32-bit hash of what any run of the same code would print alike. It leaves out spacing, clocks,
 * durations, ids, temporary names and line numbers. It is a loop, since it runs on every line of a log.
 */
export function fingerprint(line: string): number {
  const temporary = line.indexOf(TEMPORARY_FOLDER);
  let hash = 0;
  for (let at = 0; at < line.length;) {
    const start = at;
    let word = 0;
    let digits = 0;
    let isHex = true;
    for (let code; at < line.length && (isDigit((code = line.charCodeAt(at))) || isLetter(code)); at++) {
      word = Math.imul(word ^ code, 0x01000193);
      if (isDigit(code)) digits++;
      else isHex &&= isHexLetter(code);
    }
    if (at === start) word = line.charCodeAt(at++);
    else if (digits > 0 ? !isStable(line, start, at, digits, isHex) : isHex && at - start > 3) continue;
    // The marks between the parts of a number or an id go with it.
    if (word === 0x20 || word === 0x09 || word === 0x2d || word === 0x2e) continue;
    hash = Math.imul(hash ^ word, 0x9e3779b1) ^ (hash >>> 15);
    if (temporary !== -1 && at === temporary + TEMPORARY_FOLDER.length)
      at += line.slice(at).search(/[^\w.-]|$/);
  }
  return hash;
}

function isStable(line: string, start: number, end: number, digits: number, isHex: boolean): boolean {
  if (digits > STABLE.digits) return false;
  if (digits < end - start) return !isHex && !isDigit(line.charCodeAt(start));
  STABLE.notBefore.lastIndex = end;
  return !STABLE.notAfter.includes(line[start - 1] ?? ' ') && !STABLE.notBefore.test(line);
}

const BITS = { least: 2 ** 16, most: 2 ** 27, perCharacter: 8 };

/**
 * The lines of an earlier log, in fixed memory. It is a Bloom filter with two hashes: of a million
 * distinct lines, it takes about one new line in 2,000 for a known one.
 */
export class KnownLines {
  private readonly bits: Uint8Array;

  /** It takes less memory for a log that is known to be short. */
  constructor(characters = Infinity) {
    const bits = Math.min(BITS.most, Math.max(BITS.least, characters * BITS.perCharacter));
    this.bits = new Uint8Array(2 ** Math.floor(Math.log2(bits)) / 8);
  }

  has(line: string): boolean {
    const hash = fingerprint(line);
    return this.isSet(hash) && this.isSet(rehash(hash));
  }

  add(line: string): void {
    const hash = fingerprint(line);
    this.set(hash);
    this.set(rehash(hash));
  }

  private set(hash: number): void {
    this.bits[(hash >>> 3) & (this.bits.length - 1)]! |= 1 << (hash & 7);
  }

  private isSet(hash: number): boolean {
    return (this.bits[(hash >>> 3) & (this.bits.length - 1)]! & (1 << (hash & 7))) !== 0;
  }
}

function rehash(hash: number): number {
  return Math.imul((hash >>> 16) | (hash << 16), 0x85ebca6b);
}
