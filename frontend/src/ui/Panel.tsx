import { type ReactNode, type Ref, useId } from "react";

import classes from "./Panel.module.css";

interface PanelProps {
  title: ReactNode;
  hint?: ReactNode;
  controls?: ReactNode;
  children: ReactNode;
  ref?: Ref<HTMLElement>;
}

export function Panel({ title, hint, controls, children, ref }: PanelProps) {
  const titleId = useId();
  return (
    <section ref={ref} aria-labelledby={titleId} className={classes.panel}>
      <header className={classes.header}>
        <h2 id={titleId}>{title}</h2>
        {hint && <span className="muted clip">{hint}</span>}
        {controls && <div className={classes.controls}>{controls}</div>}
      </header>
      {children}
    </section>
  );
}

export function PanelBody({ children }: { children: ReactNode }) {
  return <div className={classes.body}>{children}</div>;
}

export function PanelNote({ children }: { children: ReactNode }) {
  return <p className={classes.note}>{children}</p>;
}
