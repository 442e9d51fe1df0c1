import { Fragment, memo, type CSSProperties, type ReactNode } from 'react';
import type { Problem } from '../../shared/problem';
import { SeverityIcon } from '../ui/SeverityIcon';
import type { Span } from './colours';
import { formatPlace } from '../../shared/places';
import { cutLine, type Piece } from './pieces';
import { severityOf } from './problems';
import { revealInEditor } from './reveal';

interface LogLineProps {
  jobId: string;
  line: number;
  /** The spans are undefined until the line has been read. */
  spans: Span[] | undefined;
  search: string;
  problem: Problem | undefined;
  current: boolean;
  inCause: boolean;
  /** Lines above it are hidden. */
  followsGap: boolean;
}

export const LogLine = memo(function LogLine(props: LogLineProps): ReactNode {
  const { jobId, line, spans, search, problem, current, inCause, followsGap } = props;
  const severity = problem && severityOf(problem);
  return (
    <div
      className="log-line"
      data-line={line + 1}
      data-tone={severity}
      data-cause={inCause || undefined}
      data-gap={followsGap || undefined}
      aria-current={current || undefined}
    >
      <span className="log-gutter" data-number={line + 1}>
        {severity && <SeverityIcon severity={severity} size={12} />}
      </span>
      <span className="log-text">
        {cutLine(spans ?? [], search).map(({ link, pieces }, index) =>
          link ? (
            <a
              key={index}
              href="#"
              title={`Open ${formatPlace(link)} in the editor`}
              tabIndex={current ? 0 : -1}
              draggable={false}
              onClick={(event) => {
                event.preventDefault();
                revealInEditor(jobId, link);
              }}
            >
              {pieces.map(renderPiece)}
            </a>
          ) : (
            <Fragment key={index}>{pieces.map(renderPiece)}</Fragment>
          ),
        )}
      </span>
    </div>
  );
});

function renderPiece({ text, colour, background, styles, matched }: Piece, key: number): ReactNode {
  if (matched) return <mark key={key}>{text}</mark>;
  if (!colour && !background && !styles) return text;
  const look = [styles, colour && 'ink', background && 'paper'].filter(Boolean).join(' ');
  const style = { '--ink': colour && `rgb(${colour})`, '--paper': background && `rgb(${background})` };
  return (
    <span key={key} data-look={look} style={style as CSSProperties}>
      {text}
    </span>
  );
}
