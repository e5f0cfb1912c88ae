import { SegmentedControl } from "@mantine/core";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";

import type { Explanation, NodeResult } from "../api/schema";
import { serverText } from "../i18n/serverText";
import { formatList } from "../lib/format";
import { useView } from "../lib/useView";
import { useRun } from "../run/useRun";
import { FilterChip, NodeLink, PluginLabel, Tag } from "../ui/Labels";
import { Panel, PanelNote } from "../ui/Panel";
import { SearchBox } from "../ui/SearchBox";
import { Empty } from "../ui/States";
import { furthestFirst } from "./ranking";
import classes from "./RuledOutNodes.module.css";

/** The nodes that were never scored: those that failed a filter, and those that the search did not reach. */
export function RuledOutNodes({ explanation }: { explanation: Explanation }) {
  const { t } = useTranslation();
  const view = useView();
  const panel = useRef<HTMLElement>(null);
  const plugin = view.get("fails");
  const search = view.get("search") ?? "";
  const lists = {
    failed: furthestFirst(explanation),
    unexamined: explanation.nodes.filter((node) => !node.examined),
  };
  const preferred = view.get("nodes") ?? (lists.failed.length > 0 ? "failed" : "unexamined");
  const list = preferred === "unexamined" && lists.unexamined.length > 0 ? "unexamined" : "failed";
  const shown = lists[list].filter(
    (node) => node.name.includes(search) && (!plugin || node.failed.some((failure) => failure.plugin === plugin)),
  );
  useEffect(() => {
    if (plugin) panel.current?.scrollIntoView({ block: "nearest" });
  }, [plugin]);

  const hint = (
    <span className="row">
      {t("common.nodes", { count: shown.length })}
      {plugin && (
        <FilterChip name={t("pod.nodes.filter")} value={plugin} onRemove={() => view.set({ fails: undefined })} />
      )}
    </span>
  );
  const controls = (
    <>
      {lists.unexamined.length > 0 && (
        <SegmentedControl
          aria-label={t("pod.nodes.lists")}
          data={(["failed", "unexamined"] as const).map((value) => ({ value, label: t(`pod.nodes.${value}`) }))}
          value={list}
          onChange={(nodes) => view.set({ nodes, fails: undefined })}
        />
      )}
      <SearchBox
        main
        label={t("pod.nodes.search")}
        width={160}
        value={search}
        onChange={(text) => view.set({ search: text })}
      />
    </>
  );
  return (
    <Panel ref={panel} title={t(`pod.nodes.${list}`)} hint={hint} controls={controls}>
      {shown.length > 0 ? (
        <>
          <NodeRows key={`${list}/${plugin}/${search}`} nodes={shown} />
          <PanelNote>{t(`pod.nodes.${list}Hint`)}</PanelNote>
        </>
      ) : (
        <Empty title={t(lists[list].length > 0 ? "pod.nodes.noMatch" : "pod.nodes.none")} />
      )}
    </Panel>
  );
}

function NodeRows({ nodes }: { nodes: NodeResult[] }) {
  const run = useRun();
  const scroller = useRef<HTMLDivElement>(null);
  const nameLength = Math.max(...nodes.map(({ name }) => name.length));
  const rows = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => 11 + 22 * Math.max(1, nodes[index]!.failed.length),
    overscan: 10,
  });
  return (
    <div ref={scroller} className={classes.scroller}>
      <ul style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li key={index} ref={rows.measureElement} data-index={index} className={classes.node} style={{ top: start }}>
            <div className={classes.name} style={{ width: `${nameLength + 1}ch` }}>
              <NodeLink runId={run.id} node={nodes[index]!.name} />
            </div>
            <Failures node={nodes[index]!} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Failures({ node }: { node: NodeResult }) {
  const { t } = useTranslation();
  if (!node.examined) return <span className="muted">{t("pod.nodes.notExamined")}</span>;
  const plugins = [...new Set(node.failed.map(({ plugin }) => plugin))];
  return (
    <div>
      {plugins.map((plugin, order) => {
        const failures = node.failed.filter((failure) => failure.plugin === plugin);
        const reason = formatList(failures.map((failure) => failure.reason));
        return (
          <div key={plugin} className={classes.failure}>
            <span className="clip">
              <PluginLabel plugin={plugin} />
            </span>{" "}
            <div title={reason}>
              {failures.map((failure, index) => (
                <p key={index}>{failure.detail ? serverText(failure.detail) : failure.reason}</p>
              ))}
            </div>{" "}
            {order === 0 && <Tag title={t("pod.nodes.firstHint", { reason })}>{t("pod.nodes.first")}</Tag>}
          </div>
        );
      })}
    </div>
  );
}
