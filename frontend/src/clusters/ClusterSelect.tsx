import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { clustersQuery } from "./queries";

interface ClusterSelectProps {
  label?: string;
  "aria-label"?: string;
  /** What choosing none means. */
  none: string;
  value: string | null | undefined;
  onChange: (id: string) => void;
}

/** Nothing, until there is a cluster to choose. */
export function ClusterSelect({ none, value, onChange, ...labels }: ClusterSelectProps) {
  const clusters = useQuery(clustersQuery()).data?.results ?? [];
  if (clusters.length === 0) return null;
  return (
    <NativeSelect
      {...labels}
      maw={labels.label ? undefined : 220}
      data={[{ value: "", label: none }, ...clusters.map(({ id, name }) => ({ value: id, label: name }))]}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
