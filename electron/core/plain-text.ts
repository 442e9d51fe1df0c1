import { Lexer, type MarkedToken, type Token } from 'marked';
import { printableLine } from '../../shared/text';

const MAX_LENGTH = 300;
/** Links and tables can make the source several times as long as its words. */
const READ_LENGTH = 8 * MAX_LENGTH;

/** The start of a Markdown text in plain words, on one line. */
export function plainStart(markdown: string): string {
  const tokens = new Lexer({ gfm: true }).lex(markdown.trimStart().slice(0, READ_LENGTH));
  return printableLine(wordsOfAll(tokens), MAX_LENGTH).replace(/:$/, '');
}

function wordsOfAll(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(wordsOf).join('');
}

function wordsOf(token: MarkedToken): string {
  switch (token.type) {
    case 'heading':
      return ` ${wordsOfAll(token.tokens).replace(/(?<=[\p{L}\p{N}])$/u, ':')} `;
    case 'paragraph':
    case 'blockquote':
      return ` ${wordsOfAll(token.tokens)} `;
    case 'list':
      return ` ${joined(token.items.map(({ tokens }) => wordsOfAll(tokens)))} `;
    case 'table': {
      const rows = [token.header, ...token.rows];
      return ` ${joined(rows.map((cells) => cells.map(({ tokens }) => wordsOfAll(tokens)).join(', ')))} `;
    }
    case 'code':
      return ` ${token.text} `;
    default:
      if ('tokens' in token && token.tokens) return wordsOfAll(token.tokens);
      return 'text' in token ? token.text : ' ';
  }
}

/** Items keep their own full stops, and get a semicolon between them where they have none. */
function joined(items: string[]): string {
  return items
    .map((item) => item.trim())
    .map((item, index) => (index === items.length - 1 || /[.!?:;]$/.test(item) ? item : `${item};`))
    .join(' ');
}
