import { showInvisibleInBlock } from '../../shared/invisible';

interface Node {
  type: string;
  value?: string;
  lang?: string | null;
  meta?: string | null;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

/** Drawn, these leave out an address, a title or a label, or all of themselves. */
const INLINE = ['link', 'image', 'linkReference', 'imageReference', 'footnoteReference'];
const BLOCKS = ['definition', 'footnoteDefinition'];

/** A remark plugin that leaves as written whatever Markdown would hide from its reader. */
export function revealHidden(): (tree: Node, file: { toString(): string }) => void {
  return (tree, file) =>
    void (tree.children = tree.children?.flatMap((node) => revealed(node, String(file))));
}

function revealed(node: Node, source: string): Node[] {
  const { type, value, lang, meta, children, position } = node;
  const written = position && source.slice(position.start.offset, position.end.offset);
  if (written && INLINE.includes(type)) return [{ type: 'text', value: written }];
  if (BLOCKS.includes(type) || hasExtraCells(node)) return [{ type: 'code', value: written }];
  if (type === 'code' && lang) {
    const info = { type: 'inlineCode', value: [lang, meta].filter(Boolean).join(' ') };
    return [{ type: 'paragraph', children: [info] }, node];
  }
  // A character reference can spell an invisible character.
  if (type === 'text') return [{ ...node, value: showInvisibleInBlock(value ?? '') }];
  return [{ ...node, children: children?.flatMap((child) => revealed(child, source)) }];
}

/** A table drops the cells that its first row has no column for. */
function hasExtraCells({ type, children = [] }: Node): boolean {
  const [columns = 0, ...widths] = children.map((row) => row.children?.length ?? 0);
  return type === 'table' && widths.some((width) => width > columns);
}
