import { useTranslation } from "react-i18next";

import type { Inventory, Snapshot } from "../api/schema";
import { formatNumber } from "../lib/format";
import { Panel, PanelBody } from "../ui/Panel";
import { Notices } from "../ui/Warnings";
import classes from "./Snapshots.module.css";

/** What was read, skipped and not modelled. */
export function Contents({ snapshot, inventory }: { snapshot: Snapshot; inventory: Inventory }) {
  const { t } = useTranslation();
  const skippedAny = Object.keys(inventory.skipped).length > 0;
  return (
    <div className={classes.contents}>
      <Panel title={t("snapshots.read")}>
        <PanelBody>
          <Kinds counts={inventory.read} />
        </PanelBody>
      </Panel>
      <Panel title={t("snapshots.skipped")}>
        <PanelBody>
          {skippedAny && <Kinds counts={inventory.skipped} />}
          <p className="muted">{t(skippedAny ? "snapshots.skippedHint" : "snapshots.skippedNone")}</p>
        </PanelBody>
      </Panel>
      <Panel title={t("snapshots.notModelled")}>
        <PanelBody>
          {snapshot.warnings.length > 0 ? (
            <Notices notices={snapshot.warnings} runId={snapshot.latest_run} />
          ) : (
            <p className="muted">{t("snapshots.notModelledNone")}</p>
          )}
        </PanelBody>
      </Panel>
    </div>
  );
}

function Kinds({ counts }: { counts: Record<string, number> }) {
  return (
    <dl className={classes.kinds}>
      {Object.entries(counts)
        .toSorted(([, a], [, b]) => b - a)
        .map(([kind, count]) => (
          <div key={kind}>
            <dt className="clip">{kind}</dt>
            <dd className="number">{formatNumber(count)}</dd>
          </div>
        ))}
    </dl>
  );
}
