import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { revealHidden } from './reveal-hidden';
import './markdown.css';

/** Only a web address is a link, and it opens in the browser. An agent's links to files stay text. */
function Link({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return <span title={href}>{children}</span>;
  return (
    <a className="link" href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A message's headings are not the page's, so they stay out of its outline. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="markdown-heading">{children}</p>;
}

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its server that the message was read.
  img: ({ src, alt }) => <Link href={src}>{alt || 'Image'}</Link>,
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
};
const PLUGINS = [remarkGfm];
const REVEALING_PLUGINS = [remarkGfm, revealHidden];

interface MarkdownProps {
  text: string;
  /** The user approves it, so none of its text may be left out. */
  hidesNothing?: boolean;
}

/** GitHub's Markdown. HTML in it is shown as text, and nothing is fetched. */
export const Markdown = memo(function Markdown({ text, hidesNothing }: MarkdownProps): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={hidesNothing ? REVEALING_PLUGINS : PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
