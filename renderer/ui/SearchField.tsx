import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { LIMITS } from '../../shared/limits';

interface SearchFieldProps extends Omit<ComponentProps<'input'>, 'onChange' | 'onKeyDown'> {
  label: string;
  onChange: (text: string) => void;
  /** These do not fire while an input method composes. Without a handler, Escape empties the field and leaves it. */
  keys?: Record<string, (shift: boolean) => void>;
}

export function SearchField({ label, onChange, keys = {}, ...rest }: SearchFieldProps): ReactNode {
  return (
    <span className="search-field">
      <Search size={14} aria-hidden />
      <input
        type="search"
        aria-label={label}
        maxLength={LIMITS.title}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          const leave = (): void => {
            onChange('');
            event.currentTarget.blur();
          };
          const handler = keys[event.key] ?? (event.key === 'Escape' && leave);
          if (!handler || event.nativeEvent.isComposing) return;
          event.preventDefault();
          handler(event.shiftKey);
        }}
        {...rest}
      />
    </span>
  );
}
