// The window paints a failure's cause before it loads the rest, and each file that it must fetch first delays that.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const PARTS = [
  { tag: /<script [^>]*src="([^"]+)"><\/script>/, opens: '<script type="module">', element: 'script' },
  { tag: /<link rel="stylesheet" [^>]*href="([^"]+)">/, opens: '<style>', element: 'style' },
];

/** Moves the built page's script and style sheet into it, and lets its security policy allow those two by hash. */
export function inlineBoot(page) {
  let html = readFileSync(page, 'utf8');
  for (const { tag, opens, element } of PARTS) {
    const file = path.join(path.dirname(page), tag.exec(html)[1]);
    const text = readFileSync(file, 'utf8');
    const hash = createHash('sha256').update(text).digest('base64');
    html = html
      .replace(`${element}-src 'self'`, `$& 'sha256-${hash}'`)
      .replace(tag, () => `${opens}${text}</${element}>`);
    rmSync(file);
    refuseImportsOf(file);
  }
  writeFileSync(page, html);
}

/** A lazy import in the rest of the window makes it import a helper from the first script, and the window stay blank. */
function refuseImportsOf(file) {
  const { dir, base } = path.parse(file);
  for (const name of readdirSync(dir).filter((each) => each.endsWith('.js'))) {
    if (readFileSync(path.join(dir, name), 'utf8').includes(base))
      throw new Error(`${name} needs ${base}, which has moved into the page`);
  }
}
