import { TextInput } from "@mantine/core";
import { useDebouncedCallback, useHotkeys } from "@mantine/hooks";
import { useRef, useState } from "react";

import { Icon } from "./Icon";

interface SearchBoxProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  /** The one box of a screen that `/` leads to. */
  main?: boolean;
  width?: number;
}

export function SearchBox({ label, value = "", onChange, main, width = 200 }: SearchBoxProps) {
  const input = useRef<HTMLInputElement>(null);
  // What is being typed runs ahead of the address, which has the last word once the box is left.
  const [draft, setDraft] = useState<string>();
  const report = useDebouncedCallback((text: string) => onChange(text.trim()), 200);
  useHotkeys(main ? [["/", () => input.current?.focus()]] : []);
  return (
    <TextInput
      ref={input}
      type="search"
      w={width}
      aria-label={label}
      aria-keyshortcuts={main ? "/" : undefined}
      placeholder={label}
      leftSection={<Icon name="search" />}
      rightSection={main && !(draft ?? value) && <kbd className="mono muted">/</kbd>}
      value={draft ?? value}
      onChange={({ target }) => {
        setDraft(target.value);
        report(target.value);
      }}
      onBlur={() => {
        report.flush();
        setDraft(undefined);
      }}
    />
  );
}
