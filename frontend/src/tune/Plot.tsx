// The plot is an application, which handles its own keys.
/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions */
import { useElementSize } from "@mantine/hooks";
import { type KeyboardEvent, type MouseEvent, useState } from "react";
import { useTranslation } from "react-i18next";

import { formatMetric, metricLabel, unitOf } from "../proposals/metrics";
import { type Dot, ticksOf } from "./front";
import { KindLabel, KINDS, Marker } from "./Marker";
import classes from "./Tune.module.css";
import { changesText } from "./words";

const HEIGHT = 360;
const MARGIN = { top: 34, right: 30, bottom: 48, left: 68 };
const INSET = 12;
const REACH = 24;

interface PlotProps {
  dots: Dot[];
  metric: string;
  against: string;
  chosen?: Dot;
  onChoose: (dot: Dot) => void;
}

function axis(metric: string, values: number[], from: number, to: number) {
  const power = Math.floor(Math.log2(Math.max(...values, 1)) / 10);
  const ticks = ticksOf(values, unitOf(metric) === "bytes" ? 1024 ** power : 1);
  const [low, high] = [ticks[0]!, ticks.at(-1)!];
  return { ticks, at: (value: number) => from + ((value - low) / (high - low)) * (to - from) };
}

/** One stop for the keyboard: left and right step along the second metric, up and down along the goal's. */
export function Plot({ dots, metric, against, chosen, onChoose }: PlotProps) {
  const { t } = useTranslation();
  const { ref, width } = useElementSize();
  const [hovered, hover] = useState<Dot>();
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = axis(
    against,
    dots.map((dot) => dot.x),
    MARGIN.left + INSET,
    right,
  );
  const y = axis(
    metric,
    dots.map((dot) => dot.y),
    bottom - INSET,
    MARGIN.top,
  );
  const byImportance = dots.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const front = dots.filter((dot) => dot.onFront).map((dot) => `${x.at(dot.x)},${y.at(dot.y)}`);

  function under({ clientX, clientY, currentTarget }: MouseEvent): Dot | undefined {
    const box = currentTarget.getBoundingClientRect();
    const distance = (dot: Dot) => Math.hypot(box.left + x.at(dot.x) - clientX, box.top + y.at(dot.y) - clientY);
    const nearest = byImportance.reduce((best, dot) => (distance(dot) < distance(best) ? dot : best));
    return distance(nearest) <= REACH ? nearest : undefined;
  }

  function step(event: KeyboardEvent) {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const isAcross = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const line = dots.toSorted((a, b) => (isAcross ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x));
    const next = line[chosen ? line.indexOf(chosen) + way : 0];
    hover(next ?? chosen);
    if (next) onChoose(next);
  }

  return (
    <div
      ref={ref}
      role="application"
      tabIndex={0}
      aria-label={t("tune.plot.label", { metric: metricLabel(metric), against: metricLabel(against) })}
      className={classes.plot}
      style={{ height: HEIGHT, cursor: hovered && "pointer" }}
      onMouseMove={(event) => hover(under(event))}
      onMouseLeave={() => hover(undefined)}
      onBlur={() => hover(undefined)}
      onClick={(event) => {
        const dot = under(event);
        if (dot) onChoose(dot);
      }}
      onKeyDown={step}
    >
      {width > 0 && (
        <svg aria-hidden width={width} height={HEIGHT}>
          {y.ticks.map((tick) => (
            <g key={tick} transform={`translate(0 ${y.at(tick)})`}>
              <line x1={MARGIN.left} x2={right + INSET} />
              <text x={MARGIN.left - 8} dy="0.35em" textAnchor="end">
                {formatMetric(metric, tick)}
              </text>
            </g>
          ))}
          {x.ticks.map((tick) => (
            <g key={tick} transform={`translate(${x.at(tick)} 0)`}>
              <line y1={MARGIN.top - 6} y2={bottom} />
              <text y={bottom + 16} textAnchor="middle">
                {formatMetric(against, tick)}
              </text>
            </g>
          ))}
          <text x={14} y={18} className={classes.axis}>
            {metricLabel(metric)}
          </text>
          <text x={right + INSET} y={HEIGHT - 12} textAnchor="end" className={classes.axis}>
            {metricLabel(against)}
          </text>
          <polyline points={front.join(" ")} />
          {byImportance.toReversed().map((dot) => (
            <Marker key={dot.trial.number} kind={dot.kind} x={x.at(dot.x)} y={y.at(dot.y)} />
          ))}
          {chosen && <circle cx={x.at(chosen.x)} cy={y.at(chosen.y)} r={12} />}
        </svg>
      )}
      <div aria-live="polite">
        {hovered && (
          <div
            className={classes.tip}
            style={{
              ...(x.at(hovered.x) > width / 2 ? { right: width - x.at(hovered.x) } : { left: x.at(hovered.x) }),
              ...(y.at(hovered.y) > HEIGHT / 2 ? { bottom: HEIGHT - y.at(hovered.y) } : { top: y.at(hovered.y) }),
            }}
          >
            <Tip dot={hovered} metric={metric} against={against} />
          </div>
        )}
      </div>
    </div>
  );
}

function Tip({ dot, metric, against }: { dot: Dot; metric: string; against: string }) {
  const { t } = useTranslation();
  return (
    <>
      <div className="row">
        <strong>{t("tune.trial", { number: dot.trial.number })}</strong>
        <KindLabel kind={dot.kind} />
      </div>
      {[metric, against].map((name) => (
        <p key={name}>
          {metricLabel(name)} <b>{formatMetric(name, dot.trial.metrics[name]!)}</b>
        </p>
      ))}
      <p className="muted">{changesText(dot.trial.changes)}</p>
    </>
  );
}
