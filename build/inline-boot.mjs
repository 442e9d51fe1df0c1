// The window paints a failure's cause before it loads the rest, and each file that it must fetch first delays that.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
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
  }
  writeFileSync(page, html);
}
