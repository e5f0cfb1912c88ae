import { useTranslation } from "react-i18next";

import type { Explanation } from "../api/schema";
import { useRun } from "../run/useRun";
import { NodeName } from "./NodeName";
import { OutcomeLabel, PodLink } from "../ui/Labels";
import { Panel, PanelBody } from "../ui/Panel";

export function PodOutcome({ explanation: { pod, outcome, node } }: { explanation: Explanation }) {
  const { t } = useTranslation();
  const { id } = useRun();
  return (
    <Panel title={t("heatmap.pod.label")} controls={<OutcomeLabel outcome={outcome} />}>
      <PanelBody>
        <div className="clip">
          <PodLink runId={id} pod={pod} />
        </div>
        {node && <NodeName name={node} />}
      </PanelBody>
    </Panel>
  );
}
