import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";

import classes from "./Diff.module.css";
import { diffLines } from "./diffLines";
import { PanelNote } from "./Panel";

const SIGNS = { added: "+", removed: "−", kept: "", gap: "⋯" };

/** Shows the text of a unified diff. Fills a Panel. */
export function Diff({ diff, firstLines = 40 }: { diff: string; firstLines?: number }) {
  const { t } = useTranslation();
  const lines = useMemo(() => diffLines(diff), [diff]);
  const [whole, setWhole] = useState(false);
  if (lines.length === 0) return <PanelNote>{t("proposals.diff.same")}</PanelNote>;
  const shown = whole || lines.length <= firstLines + 2 ? lines : lines.slice(0, firstLines);
  return (
    <>
      <table aria-label={t("proposals.diff.label")} className={`mono ${classes.diff}`}>
        <tbody>
          {shown.map(({ kind, text, before, after }, index) => (
            <tr key={index} data-kind={kind}>
              <td>{before}</td>
              <td>{after}</td>
              <td>{SIGNS[kind]}</td>
              <td>{text}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < lines.length && (
        <button className={classes.more} onClick={() => setWhole(true)}>
          {t("proposals.diff.more", { count: lines.length - shown.length })}
        </button>
      )}
    </>
  );
}
