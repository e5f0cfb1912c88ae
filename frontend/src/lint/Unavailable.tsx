import { useTranslation } from "react-i18next";

import classes from "./Findings.module.css";

/** Silence would pass for a clean bill, but findings are not what these screens are for, so it is said quietly. */
export function Unavailable({ retry }: { retry: () => unknown }) {
  const { t } = useTranslation();
  return (
    <p className="muted">
      {t("lint.failed")}{" "}
      <button className={classes.more} onClick={() => void retry()}>
        {t("common.retry")}
      </button>
    </p>
  );
}
