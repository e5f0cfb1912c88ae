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
  return (
    <table aria-label={label} className={classes.table}>
      <DataHeading columns={columns} />
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <DataCells columns={columns} row={row} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function DataHeading<Row>({ columns }: { columns: Column<Row>[] }) {
  return (
    <thead>
      <tr>
        {columns.map(({ id, label, numeric, width }) => (
          <th key={id} scope="col" className={numeric ? "number" : undefined} style={{ width }}>
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function DataCells<Row>({ columns, row }: { columns: Column<Row>[]; row: Row }) {
  return columns.map(({ id, cell, numeric }) => (
    <td key={id} className={numeric ? "number" : undefined}>
      {cell(row)}
    </td>
  ));
}
