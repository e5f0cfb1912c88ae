import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import { Icon } from "../ui/Icon";
import { Panel, PanelBody, PanelNote } from "../ui/Panel";
import { FindingList } from "./FindingList";
import { draftFindingsQuery } from "./queries";
import { Unavailable } from "./Unavailable";

const PAUSE_MS = 300;

export function DraftFindings({ text, snapshot }: { text: string; snapshot?: string }) {
  const { t } = useTranslation();
  const [settled] = useDebouncedValue(text, PAUSE_MS);
  const query = useQuery(draftFindingsQuery(settled, snapshot));
  if (query.isError) return <Unavailable retry={query.refetch} />;
  const findings = query.data?.findings;
  // The editor itself tells why a text cannot be read.
  if (!findings || findings.some(({ code }) => code === "config-unusable")) return null;
  return (
    <Panel title={t("lint.title")}>
      {findings.length > 0 ? (
        <FindingList findings={findings} opens={({ severity }) => severity !== "info"} />
      ) : (
        <PanelBody>
          <p className="row">
            <Icon name="placed" color="var(--good)" />
            {t("lint.draftClean")}
          </p>
        </PanelBody>
      )}
      {!snapshot && <PanelNote>{t("lint.draftNoCluster")}</PanelNote>}
    </Panel>
  );
}
