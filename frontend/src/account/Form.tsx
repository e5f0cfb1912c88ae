import type { ReactNode } from "react";

interface FormProps {
  onSubmit: (value: (name: string) => string, form: HTMLFormElement) => void;
  className?: string;
  children: ReactNode;
}

/** Its fields keep their own values, which it reads by name. */
export function Form({ onSubmit, className = "stack", children }: FormProps) {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => String(values.get(name) ?? ""), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

export const REQUIRED = { required: true, withAsterisk: false };
export const USER_NAME = { ...REQUIRED, name: "name", maxLength: 150, autoCapitalize: "none", spellCheck: false };
export const PASSWORD = { ...REQUIRED, type: "password", maxLength: 256 };
