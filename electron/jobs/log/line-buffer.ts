import { StringDecoder } from 'node:string_decoder';

const MAX_OPEN_LINE = 64 * 1024;
/** For readers that do not cut a line. */
export const MAX_WHOLE_LINE = 4 * 1024 * 1024;

/** Turns chunks of UTF-8 into blocks of whole lines, holding only so much of a line that never ends. */
export class LineBuffer {
  private readonly decoder = new StringDecoder('utf8');
  private open = '';

  constructor(private readonly maxOpenLine = MAX_OPEN_LINE) {}

  /** The lines that this chunk completes, each with its newline. */
  push(chunk: Buffer): string {
    const text = this.decoder.write(chunk);
    const end = text.lastIndexOf('\n') + 1;
    const block = end > 0 ? this.open + text.slice(0, end) : '';
    this.open = end > 0 ? text.slice(end) : this.open + text;
    if (this.open.length > 2 * this.maxOpenLine) this.shorten();
    return block;
  }

  /** The last line, given the newline that it lacked. */
  end(): string {
    const rest = this.open + this.decoder.end();
    this.open = '';
    return rest && `${rest}\n`;
  }

  // What is shown is the start of a progress bar's last state; the very end may begin the next state.
  private shorten(): void {
    const end = this.open.slice(-256);
    const state = this.open.lastIndexOf('\r', this.open.length - end.length - 1) + 1;
    this.open = this.open.slice(state, -end.length).slice(0, this.maxOpenLine) + end;
  }
}

/** The lines of a block, without their newlines. */
export function splitBlock(block: string): string[] {
  const lines = block.split('\n');
  lines.pop();
  return lines;
}

/** The block of these lines. */
export function joinLines(lines: string[]): string {
  return [...lines, ''].join('\n');
}
