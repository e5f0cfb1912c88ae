import { Button, NumberInput, Textarea } from "@mantine/core";
import { useSetState } from "@mantine/hooks";
import { useState } from "react";
import { useTranslation } from "react-i18next";

import type { Cluster } from "../api/schema";
import { useHasRole } from "../api/session";
import { formatNumber } from "../lib/format";
import { RequirementsField } from "../proposals/RequirementsField";
import { FormDialog } from "../ui/FormDialog";
import { Panel } from "../ui/Panel";
import classes from "./Cluster.module.css";
import { parsePrices, pricesAsText } from "./prices";
import { changeCluster } from "./queries";

const PRICES_SHOWN = 8;

/** What the cluster asks of a proposal. */
export function Terms({ cluster }: { cluster: Cluster }) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState(false);
  const edit = useHasRole("admin") && <Button onClick={() => setEditing(true)}>{t("proposals.edit.button")}</Button>;
  const prices = pricesAsText(cluster.prices).split("\n").filter(Boolean);
  const lines = (texts: string[]) =>
    texts.length === 0
      ? t("clusters.terms.none")
      : texts.map((text) => (
          <code key={text} className="mono">
            {text}
          </code>
        ));
  return (
    <Panel title={t("clusters.terms.title")} controls={edit}>
      <dl className={classes.terms}>
        <dt>{t("clusters.terms.approvals")}</dt>
        <dd>{formatNumber(cluster.approvals_needed)}</dd>
        <dt>{t("proposals.requirements.title")}</dt>
        <dd>{lines(cluster.requirements)}</dd>
        <dt>{t("clusters.terms.prices")}</dt>
        <dd>
          {lines(prices.slice(0, PRICES_SHOWN))}
          {prices.length > PRICES_SHOWN && (
            <details>
              <summary className="muted">{t("common.showMore", { count: prices.length - PRICES_SHOWN })}</summary>
              {lines(prices.slice(PRICES_SHOWN))}
            </details>
          )}
        </dd>
      </dl>
      {editing && <EditTerms cluster={cluster} onClose={() => setEditing(false)} />}
    </Panel>
  );
}

function EditTerms({ cluster, onClose }: { cluster: Cluster; onClose: () => void }) {
  const { t } = useTranslation();
  // Only what is touched here is sent, so that another admin's change of the rest stays.
  const [edits, edit] = useSetState<{ approvals_needed?: number; requirements?: string[]; prices?: string }>({});
  const save = async () =>
    changeCluster(cluster.id, { ...edits, prices: edits.prices === undefined ? undefined : parsePrices(edits.prices) });
  return (
    <FormDialog title={t("clusters.terms.title")} submit={t("editor.save")} action={save} onClose={onClose}>
      <p className="muted">{t("clusters.terms.hint")}</p>
      <NumberInput
        w={160}
        label={t("clusters.terms.approvals")}
        min={1}
        allowDecimal={false}
        defaultValue={cluster.approvals_needed}
        onChange={(count) => edit({ approvals_needed: Number(count) })}
      />
      <RequirementsField
        value={edits.requirements ?? cluster.requirements}
        onChange={(requirements) => edit({ requirements })}
      />
      <Textarea
        label={t("clusters.terms.prices")}
        description={t("clusters.terms.pricesHint")}
        placeholder="m5.large: 0.096"
        rows={5}
        resize="vertical"
        spellCheck={false}
        styles={{ input: { fontFamily: "var(--mono)" } }}
        value={edits.prices ?? pricesAsText(cluster.prices)}
        onChange={({ target }) => edit({ prices: target.value })}
      />
    </FormDialog>
  );
}
