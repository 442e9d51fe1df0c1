// The one grammar for a place in a source file.

export interface Place {
  file: string;
  line: number;
  column: number | null;
}

const BARE_NAMES = String.raw`(?:GNU)?[Mm]akefile|[A-Z][a-z]+file|[Jj]ustfile|BUILD|\w+_config`;
const PATH_CHARACTER = String.raw`[\w@.+~$%\/\\\u00c0-\u1fff\u3040-\ud7ff-]`;
/** A path has an extension or a folder, or else a name that says what it is. */
const PATH = String.raw`(?:file:\/\/)?(?:\/?[A-Za-z]:(?=[\\/]))?(?:${PATH_CHARACTER}*(?:\.[A-Za-z][\w+]{0,11}|[\\/][\d_-]{0,9}[A-Za-z][\w-]{0,60})|${BARE_NAMES})`;
/** These stand between a path and its line, as in `a.c:3`, `a.cs(3,7)`, `"a.py", line 3` and `a.php on line 3`. */
const BEFORE_LINE = String.raw`:\[?|\[(?=\d+, \d+\]:)| ?\(|["'\x60]?\)?[,:]? ?\(?(?:on |at |near )?[Ll]ine:? | (?=\d+:\d)|: (?=\d+: )| @ `;
const LINE_AND_COLUMN = String.raw`(\d{1,8})(?![\d/]|\.\d+\.| ?[a-z]+\))(?:(?:[:,.]|,? (?:col|column|characters?|char):? |, )(\d{1,6}))?(?:[-,:]\d+)*[)\]]?`;
const PLACE = new RegExp(`(?<!${PATH_CHARACTER})(${PATH})(?:${BEFORE_LINE})${LINE_AND_COLUMN}`, 'g');
/** Here the line comes first, or stands apart from its file. */
const LINE_OF_FILE = new RegExp(
  String.raw`\b[Ll]ine (?<line>\d{1,8})(?:, column (?<column>\d{1,6}))? (?:of|in) (?:file )?["'\x60]?(?<file>${PATH})(?![\w/])`,
);
const FILE_THEN_LINE = new RegExp(
  String.raw`^(?:\w*Error: )?\(?(?<file>${PATH})\)?: .*?(?:\((?=\d+:\d+\)$)|\b(?:at|on) line )(?<line>\d{1,8})(?:(?::|,? column )(?<column>\d{1,6}))?`,
);
/** Quotes, or a severity that follows, show where a path ends even if it holds spaces. */
const DELIMITED = [
  /^\s*File "(?<file>[^"<]+)", line (?<line>\d{1,8})(?:, characters (?<column>\d{1,6})-\d+)?/,
  /^(?<file>[\w./\\][^:'"]*?\.\w+)[:(](?<line>\d{1,8})[:,](?<column>\d{1,6})(?:\)?:| -) (?=(?:fatal )?error\b)/,
  /^\s+at (?:async )?(?:[^(]* \()?(?<file>(?:file:\/\/)?(?:\/|[A-Z]:\\)[^:]*):(?<line>\d{1,8}):(?<column>\d{1,6})/,
];

const HOST = /^\/\/|\.(?:com|org|net|io|dev|local|internal|example|invalid)$/;
/** A shell that runs a command line gives its own path where it would give a script's. */
const SHELL = /[\\/]bin[\\/](?:a|ba|da|fi|k|mk|z)?sh(?:\.exe)?$/;
const NOT_THE_USERS =
  /node_modules|(?:site|dist)-packages|[\\/]lib[\\/](?:python|ruby|perl|zig)|[\\/](?:gems|vendor|julia[\\/]stdlib|\.julia|\.cargo|\.rustup|\.pub-cache|pkg[\\/]mod)[\\/]|^\/(?:rustc|usr\/(?:bin|lib|include|share|local\/(?:lib|go)))\b|[\\/]src[\\/](?:runtime|testing|internal[\\/]runtime[\\/]\w+)[\\/]\w+\.(?:go|s)$|^(?:internal|library\/(?:std|core))\/.*\.(?:js|rs)$|^(?:erl_eval|escript)\.erl$|^<|\b(?:libc|sysdeps|libsanitizer)[\\/-]/;
const RUNTIME_FRAME =
  /\bnode:|\bext:|\(dart:|\bat (?:\S+\/)?(?:javax?|jdk|sun|scala|kotlinx?|junit|clojure|groovy|org\.(?:junit|opentest4j|testng|scalatest|gradle|apache|assertj|hamcrest|mockito|springframework|codehaus))\.|^\s*\((?:stdlib|elixir|ex_unit|kernel) |^\s*@ (?:\S+ )?\.\/\w+\.jl:/;

/** A place, and the part of its line that spells it. */
export type PlaceInLine = Place & { start: number; end: number };

/** Every place that a line spells in one piece. */
export function findPlaces(text: string): PlaceInLine[] {
  const places: PlaceInLine[] = [];
  PLACE.lastIndex = 0;
  for (let match; (match = PLACE.exec(text));) {
    const [whole, file = '', line, column] = match;
    const [start, end] = [match.index, PLACE.lastIndex];
    const after = whole.slice(file.length);
    // A call, such as `cart.total(10, 3)`, is spelled like MSBuild's places.
    const isCall =
      after.startsWith('(') &&
      !/[\\/]/.test(file) &&
      !/^(?: ?:| Error| Warning)/.test(text.slice(end, end + 8));
    const isAside = after.startsWith(' (') && !/\(\d+:\d+\)|line/.test(after);
    const isInUrl = text[start - 1] === ':' && /:\/\/\S*$/.test(text.slice(Math.max(0, start - 200), start));
    // Vim joins the functions of a stack with two dots.
    const isFunction = /\.\.\w+$/.test(file);
    if (!HOST.test(file) && !SHELL.test(file) && !isCall && !isFunction && !isAside && !isInUrl)
      places.push({ ...placeOf({ file, line, column }), start, end });
  }
  if (places[0]?.start === 0) return places;
  for (const form of DELIMITED) {
    const match = form.exec(text);
    if (!match) continue;
    const [place, end] = [placeOf(match.groups), match[0].trimEnd().length];
    return [
      { ...place, start: text.indexOf(place.file), end },
      ...places.filter(({ start }) => start >= end),
    ];
  }
  return places;
}

/** The first place in a line. One that is told in pieces has no span. */
export function findPlace(text: string): PlaceInLine | undefined {
  if (!/\d/.test(text)) return undefined;
  const [whole] = findPlaces(text);
  if (whole || !/ine \d|\d\)$/.test(text)) return whole;
  const pieces = LINE_OF_FILE.exec(text) ?? FILE_THEN_LINE.exec(text);
  const place = pieces && placeOf(pieces.groups);
  return place && !SHELL.test(place.file) ? { ...place, start: text.length, end: text.length } : undefined;
}

function placeOf({ file = '', line, column }: Record<string, string | undefined> = {}): Place {
  return { file, line: Number(line), column: column ? Number(column) : null };
}

export function formatPlace({ file, line, column }: Place): string {
  if (line === 0) return file;
  return column ? `${file}:${line}:${column}` : `${file}:${line}`;
}

/** A cause starts with this. It has no column, since the message needs the room. */
export function causePrefix({ file, line }: Pick<Place, 'file' | 'line'>): string {
  return file && `${formatPlace({ file, line, column: null })} `;
}

/** The place in a line, unless it lies in a dependency or a runtime. */
export function findOwnPlace(text: string): PlaceInLine | undefined {
  if (RUNTIME_FRAME.test(text)) return undefined;
  const place = findPlace(text);
  return place && !NOT_THE_USERS.test(place.file) ? place : undefined;
}

export function isPath(text: string): boolean {
  return /^(?:[A-Za-z]:)?[^\s:][^:]*\.\w+$/.test(text) && !HOST.test(text);
}
