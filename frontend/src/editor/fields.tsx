import { ActionIcon, Button, TextInput, type TextInputProps } from "@mantine/core";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";
import classes from "./Editor.module.css";

interface FieldProps extends Omit<TextInputProps, "value"> {
  value: string;
  onCommit: (value: string) => Promise<unknown>;
}

/** Commits on Enter or on leaving, since half of a value is often an invalid one. It then shows what is in effect. */
export function Field({ value, onCommit, ...props }: FieldProps) {
  const [typed, setTyped] = useState<string>();
  async function commit() {
    if (typed !== undefined && typed !== value) await onCommit(typed.trim());
    setTyped((now) => (now === typed ? undefined : now));
  }
  return (
    <TextInput
      {...props}
      spellCheck={false}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => void commit()}
      onKeyDown={({ key }) => key === "Enter" && void commit()}
    />
  );
}

interface NumberFieldProps extends Omit<FieldProps, "value" | "onCommit"> {
  value: number;
  onCommit: (value: number) => Promise<unknown>;
}

export function NumberField({ value, onCommit, ...props }: NumberFieldProps) {
  const commit = async (text: string) => text !== "" && onCommit(Number(text));
  return <Field type="number" w={76} {...props} value={String(value)} onCommit={commit} />;
}

export function Section({ title, hint, children }: { title: string; hint?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className={classes.section}>
      <h3 id={id}>{title}</h3>
      {hint && <p className="muted">{hint}</p>}
      {children}
    </div>
  );
}

interface RowsProps<Row> {
  /** The columns' headings. */
  labels: string[];
  rows: Row[];
  /** Changes the list in place. */
  edit: (change: (rows: Row[]) => unknown) => Promise<unknown>;
  addLabel: string;
  add: (rows: Row[]) => unknown;
  /** One control for each column. */
  cells: (row: Row, set: (changes: Partial<Row>) => Promise<unknown>, label: (column: number) => string) => ReactNode[];
}

/** A list that is edited row by row, and keeps at least one. */
export function Rows<Row extends object>({ labels, rows, edit, addLabel, add, cells }: RowsProps<Row>) {
  const { t } = useTranslation();
  return (
    <div>
      <table className={classes.rows}>
        <thead>
          <tr>
            {labels.map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {cells(
                row,
                (changes) => edit((all) => Object.assign(all[index]!, changes)),
                (column) => t("editor.cell", { column: labels[column]!, row: index + 1 }),
              ).map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
              <td>
                <ActionIcon
                  aria-label={t("editor.removeRow", { row: index + 1 })}
                  disabled={rows.length === 1}
                  bg="none"
                  onClick={() => void edit((all) => all.splice(index, 1))}
                >
                  <Icon name="cross" />
                </ActionIcon>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Button size="compact-xs" leftSection={<Icon name="plus" size={12} />} onClick={() => void edit(add)}>
        {addLabel}
      </Button>
    </div>
  );
}
