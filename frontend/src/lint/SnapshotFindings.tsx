import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import type { LintReport } from "../api/schema";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Panel";
import { Empty, Loaded } from "../ui/States";
import { FindingList, isPressing, LOOKS } from "./FindingList";
import classes from "./Findings.module.css";
import { snapshotFindingsQuery } from "./queries";

const SEVERITIES = ["error", "warning", "info"] as const;
const ALL_OPEN_UP_TO = 3;

export function SnapshotFindings({ snapshot }: { snapshot: string }) {
  const { t } = useTranslation();
  const query = useQuery(snapshotFindingsQuery(snapshot));
  const report = query.data;
  return (
    <Panel
      title={t("lint.title")}
      hint={report && <Checked report={report} />}
      controls={report && <Totals report={report} />}
    >
      <Loaded query={query}>
        {({ findings, omitted }) =>
          findings.length === 0 ? (
            <Empty title={t("lint.none")} hint={t("lint.noneHint")} />
          ) : (
            <FindingList
              findings={findings}
              omitted={omitted}
              opens={(first) => findings.length <= ALL_OPEN_UP_TO || isPressing(first)}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

function Checked({ report: { config, config_in_dump, kubernetes_version: version } }: { report: LintReport }) {
  const { t } = useTranslation();
  if (config === null) return t("lint.checkedDefaults", { version });
  return t(config_in_dump ? "lint.checkedDump" : "lint.checkedGiven", { name: config, version });
}

function Totals({ report }: { report: LintReport }) {
  const { t } = useTranslation();
  return SEVERITIES.map((severity) => {
    const count = report.findings.filter((each) => each.severity === severity).length;
    return (
      count > 0 && (
        <span key={severity} className={classes.total}>
          <Icon name={LOOKS[severity].icon} color={LOOKS[severity].color} />
          {t(`lint.total.${severity}`, { count })}
        </span>
      )
    );
  });
}
