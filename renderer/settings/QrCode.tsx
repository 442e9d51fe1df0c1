import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** The library's own SVG is text, which would have to enter the page as raw markup. */
export function QrCode({ text }: { text: string }): ReactNode {
  const { size, data } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  // A scanner needs dark on light in either theme.
  return (
    <svg
      className="qr-code"
      role="img"
      aria-label="QR code of the topic"
      viewBox={`0 0 ${size} ${size}`}
      width={192}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}
