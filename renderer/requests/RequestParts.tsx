import type { ReactNode } from 'react';
import { showInvisible, showInvisibleInBlock } from '../../shared/invisible';
import type { RequestDetails } from '../../shared/request';
import { Markdown } from '../ui/Markdown';
import { Diff } from './Diff';

type Part = RequestDetails['parts'][number];
/** Nothing is cut short or hidden, since an approval would allow all of it. */
export function RequestPart({ part, workspace }: { part: Part; workspace: string | undefined }): ReactNode {
  if (part.type === 'edit' || part.type === 'diff') return <Diff part={part} workspace={workspace} />;
  const text = showInvisibleInBlock(part.text);
  if (part.type === 'markdown') return <Markdown text={text} hidesNothing />;
  return (
    <div>
      {part.type === 'text' && part.label && <div className="muted">{showInvisible(part.label)}</div>}
      <pre className="code-block request-code">{text}</pre>
    </div>
  );
}
