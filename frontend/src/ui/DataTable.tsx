import type { ReactNode } from "react";

import classes from "./DataTable.module.css";

export interface Column<Row> {
  id: string;
  label: ReactNode;
  cell: (row: Row) => ReactNode;
  width?: number | string;
  numeric?: boolean;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}

export function DataTable<Row>({ label, columns, rows }: DataTableProps<Row>) {
  const align = (column: Column<Row>) => (column.numeric ? "number" : undefined);
  return (
    <table aria-label={label} className={classes.table}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.id} scope="col" className={align(column)} style={{ width: column.width }}>
              {column.label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {columns.map((column) => (
              <td key={column.id} className={align(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
