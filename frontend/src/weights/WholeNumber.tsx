import { useState } from "react";

import classes from "./Sliders.module.css";

interface WholeNumberProps {
  label: string;
  max: number;
  value: number;
  onChange: (value: number) => void;
}

/** Passes on each whole number from 0 to `max` as it is typed, and lets the field be empty in between. */
export function WholeNumber({ label, max, value, onChange }: WholeNumberProps) {
  const [isEmpty, setEmpty] = useState(false);
  return (
    <input
      className={classes.number}
      aria-label={label}
      inputMode="numeric"
      value={isEmpty ? "" : value}
      onBlur={() => setEmpty(false)}
      onChange={({ target }) => {
        setEmpty(target.value === "");
        if (/^\d+$/.test(target.value) && Number(target.value) <= max) onChange(Number(target.value));
      }}
    />
  );
}
