import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";

import type { Revision } from "../api/schema";
import { Diff } from "../ui/Diff";
import { Panel, PanelNote } from "../ui/Panel";
import { Prose } from "../ui/Prose";
import { Loaded } from "../ui/States";
import { ConfigLink } from "./ConfigLink";
import classes from "./Proposal.module.css";
import { diffQuery } from "./queries";

export function ConfigChange({ id, shown }: { id: string; shown: Revision }) {
  const { t } = useTranslation();
  return (
    <Panel title={t("proposals.diff.title")}>
      <Loaded query={useQuery(diffQuery(id, shown.number))}>
        {({ diff, changes }) => (
          <>
            {changes.length > 0 && (
              <ul className={classes.changes}>
                {changes.map((change, index) => (
                  <li key={index}>
                    <Prose text={change} />
                  </li>
                ))}
              </ul>
            )}
            <Diff diff={diff} firstLines={12} />
          </>
        )}
      </Loaded>
      <PanelNote>
        <ConfigLink id={shown.base} name={shown.base_name} /> →{" "}
        <ConfigLink id={shown.proposed} name={shown.proposed_name} />
      </PanelNote>
    </Panel>
  );
}
