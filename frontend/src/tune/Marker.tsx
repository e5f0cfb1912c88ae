import { useTranslation } from "react-i18next";

import type { Kind } from "./front";
import classes from "./Tune.module.css";

const SHAPES: Record<Kind, string> = {
  winner: "M0-9 2.5-3.2 8.6-2.8 3.9 1.3 5.3 7.3 0 4-5.3 7.3-3.9 1.3-8.6-2.8-2.5-3.2Z",
  base: "M-5-5H5V5H-5Z",
  front: "M0-5.5 5.5 0 0 5.5-5.5 0Z",
  other: "M-3 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  broken: "M-3-3 3 3M3-3-3 3",
};

/** The most important first. */
export const KINDS = Object.keys(SHAPES) as Kind[];

export function Marker({ kind, x = 0, y = 0 }: { kind: Kind; x?: number; y?: number }) {
  return <path d={SHAPES[kind]} data-kind={kind} className={classes.marker} transform={`translate(${x} ${y})`} />;
}

export function KindLabel({ kind }: { kind: Kind }) {
  const { t } = useTranslation();
  return (
    <span className={classes.kind}>
      <svg aria-hidden viewBox="-10 -10 20 20" width={16} height={16}>
        <Marker kind={kind} />
      </svg>
      {t(`tune.kinds.${kind}`)}
    </span>
  );
}
