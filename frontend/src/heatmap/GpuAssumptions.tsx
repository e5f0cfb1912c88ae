import { t } from "i18next";

import type { TypicalGpuPod } from "../api/schema";
import { formatAmount, formatBytes, formatNumber } from "../lib/format";
import { DataTable } from "../ui/DataTable";
import { Panel, PanelBody } from "../ui/Panel";
import classes from "./Side.module.css";

export function describeTypical({ resource, model, cpu, memory, pods }: TypicalGpuPod): string {
  const name = model || resource;
  if (pods === 0) return t("heatmap.gpu.noTypical", { name });
  return t("heatmap.gpu.typical", { name, cpu: formatAmount("cpu", cpu), memory: formatBytes(memory), count: pods });
}

export function GpuAssumptions({ typical }: { typical: TypicalGpuPod[] }) {
  const any = t("heatmap.gpu.any");
  return (
    <Panel title={t("heatmap.gpu.assumed")}>
      {/* First, since many models would push it out of sight. */}
      <PanelBody>
        <small className="muted">{t("heatmap.gpu.definition")}</small>
      </PanelBody>
      <div className={classes.compact}>
        <DataTable
          label={t("heatmap.gpu.assumed")}
          rows={typical}
          columns={[
            {
              id: "model",
              label: t("heatmap.gpu.model"),
              cell: (row) => <span title={describeTypical(row)}>{row.model || row.resource}</span>,
            },
            {
              id: "cpu",
              label: t("heatmap.gpu.cores"),
              cell: (row) => (row.pods ? formatNumber(row.cpu, 3) : any),
              width: 54,
              numeric: true,
            },
            {
              id: "memory",
              label: t("common.resource.memory"),
              cell: (row) => (row.pods ? formatBytes(row.memory) : any),
              width: 78,
              numeric: true,
            },
          ]}
        />
      </div>
    </Panel>
  );
}
