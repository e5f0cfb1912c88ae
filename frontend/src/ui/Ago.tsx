import { useInterval } from "@mantine/hooks";
import { useState } from "react";

import { formatAgo, formatTime } from "../lib/format";

export function Ago({ time }: { time: string }) {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 30_000, { autoInvoke: true });
  return (
    <time dateTime={time} title={formatTime(time)} className="muted" style={{ whiteSpace: "nowrap" }}>
      {formatAgo(time, now)}
    </time>
  );
}
