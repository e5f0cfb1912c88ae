import { Button, NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import { useCanWrite } from "../api/session";
import { snapshotsQuery } from "../api/snapshots";
import { ClusterSelect } from "../clusters/ClusterSelect";
import { paths } from "../lib/paths";
import { useTitle } from "../lib/useTitle";
import { useView } from "../lib/useView";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { Panel } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import { FindWeights } from "./FindWeights";
import { ProposalList } from "./ProposalList";
import { type State, STATE_LOOKS, UNDER_REVIEW } from "./StateLabel";

const STATES = Object.keys(STATE_LOOKS) as State[];

export function ProposalsScreen() {
  const { t } = useTranslation();
  const view = useView();
  const [search, cluster, wanted] = [view.get("search"), view.get("cluster"), view.get("state")];
  const state = wanted === "active" ? UNDER_REVIEW : STATES.filter((each) => each === wanted);
  const snapshots = useQuery(snapshotsQuery({ page: 1, page_size: 20, cluster })).data?.results;
  const snapshot = snapshots?.find(({ status }) => status === "succeeded")?.id;
  useTitle(t("proposals.title"));
  const actions = useCanWrite() && (
    <>
      <FindWeights snapshot={snapshot} />
      <Button
        component={Link}
        to={paths.newProposal(snapshot ? { snapshot } : undefined)}
        variant="filled"
        leftSection={<Icon name="plus" />}
      >
        {t("proposals.new.title")}
      </Button>
    </>
  );
  const filter = (changes: Record<string, string>) => view.set({ ...changes, page: undefined });
  const controls = (
    <>
      <SearchBox main label={t("proposals.list.search")} value={search} onChange={(text) => filter({ search: text })} />
      <ClusterSelect
        aria-label={t("proposals.facts.cluster")}
        none={t("proposals.list.anyCluster")}
        value={cluster}
        onChange={(id) => filter({ cluster: id })}
      />
      <NativeSelect
        aria-label={t("proposals.list.state")}
        data={[
          { value: "", label: t("proposals.list.anyState") },
          { value: "active", label: t("proposals.list.active") },
          ...STATES.map((value) => ({ value, label: t(`proposals.states.${value}`) })),
        ]}
        value={state.length > 0 ? wanted : ""}
        onChange={({ target }) => filter({ state: target.value })}
      />
    </>
  );
  const empty =
    search || cluster || state.length > 0 ? (
      <Empty title={t("proposals.noMatch")}>
        <Link to={paths.proposals()}>{t("proposals.list.showAll")}</Link>
      </Empty>
    ) : (
      <Empty title={t("proposals.list.none")} hint={t("proposals.list.noneHint")}>
        {snapshot ? (
          <Link to={paths.editor({ snapshot })}>{t("proposals.new.useEditor")}</Link>
        ) : (
          <Link to="/">{t("proposals.new.noSnapshots")}</Link>
        )}
      </Empty>
    );
  return (
    <div className="stack">
      <Heading title={t("proposals.title")} actions={actions}>
        <p className="muted">{t("proposals.list.lead")}</p>
      </Heading>
      <Panel title={t("proposals.list.title")} controls={controls}>
        <ProposalList filters={{ search, cluster, state }} pageSize={20} empty={empty} />
      </Panel>
    </div>
  );
}
