import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Markdown } from '../../../renderer/ui/Markdown';

const html = (text) => renderToStaticMarkup(createElement(Markdown, { text }));

test('Markdown is drawn, tables too', () => {
  expect(html('**done** in `a.ts`\n\n| a |\n|---|\n| 1 |')).toMatch(/<strong>done.*<code>a\.ts[^]*<td>1/);
});

test('HTML stays text, no image is loaded, and only web addresses are links', () => {
  const drawn = html('<b>x</b> ![chart](https://a.example/c.png) [f](src/a.ts) [j](javascript:go())');
  expect(drawn).toContain('&lt;b&gt;x');
  expect(drawn).not.toContain('<img');
  expect(drawn.match(/href="[^"]*"/g)).toEqual(['href="https://a.example/c.png"']);
});

test.each([
  '[docs](https://a.example "secret")',
  '[docs](https://a.example/secret)',
  '![chart](secret.png)',
  '[//]: # (secret)',
  '- [docs][secret]\n\n[secret]: https://a.example',
  '> [^1]: secret',
  '```sh secret\nls\n```',
  '| a |\n|---|\n| 1 | secret |',
  '<!-- secret -->',
])('a plan shows all of %j', (text) => {
  const drawn = renderToStaticMarkup(
    createElement(Markdown, { text: `**Plan**\n\n${text}`, hidesNothing: true }),
  );
  expect(drawn).toContain('<strong>Plan');
  expect(drawn.replace(/<[^>]*>/g, '').split('secret')).toHaveLength(text.split('secret').length);
});

test('a plan spells out an invisible character that is written as a reference', () => {
  const drawn = renderToStaticMarkup(createElement(Markdown, { text: 'a&#x202e;b', hidesNothing: true }));
  expect(drawn).toContain('a\\u{202e}b');
});
