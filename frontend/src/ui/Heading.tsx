import type { ReactNode } from "react";

import classes from "./Heading.module.css";

interface HeadingProps {
  title: ReactNode;
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Heading({ title, badge, actions, children }: HeadingProps) {
  return (
    <header className={classes.heading}>
      <div>
        <div className={classes.title}>
          <h1>{title}</h1>
          {badge}
        </div>
        {children}
      </div>
      <div className={classes.actions}>{actions}</div>
    </header>
  );
}
