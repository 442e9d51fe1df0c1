import { useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';

interface DraftInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  /** False keeps the draft, for the user to fix. */
  onCommit: (text: string) => boolean | Promise<boolean>;
  onRevert: () => void;
}

/**
 * It commits on Enter and on every way of leaving: the field, the view or the window. It never commits on
 * the way, since typing 100000 passes through 100.
 */
export function DraftInput({ value, onCommit, onRevert, ...rest }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  // A commit that asks a question takes the focus away, which must not commit again.
  const committing = useRef<string>(undefined);

  async function commit(): Promise<void> {
    if (draft === undefined || draft === committing.current) return;
    committing.current = draft;
    if (await onCommit(draft.trim())) setDraft((latest) => (latest === draft ? undefined : latest));
    committing.current = undefined;
  }

  const latestCommit = useRef(commit);
  useEffect(() => void (latestCommit.current = commit));
  useEffect(() => {
    const leave = (): void => void latestCommit.current();
    window.addEventListener('beforeunload', leave);
    return () => {
      window.removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);

  return (
    <input
      spellCheck={false}
      {...rest}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={() => void commit()}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Enter') {
          // The key would otherwise go on to press Cancel in a question that the commit opens.
          event.preventDefault();
          void commit();
        }
        if (event.key !== 'Escape') return;
        if (draft === undefined) return event.currentTarget.blur();
        setDraft(undefined);
        onRevert();
      }}
    />
  );
}
