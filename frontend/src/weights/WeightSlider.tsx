import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";

import type { Scorer } from "../api/schema";
import { formatNumber } from "../lib/format";
import { shortNodeName } from "../lib/names";
import { pluginColor } from "../lib/pluginColor";
import { PluginLabel } from "../ui/Labels";
import { MAX_WEIGHT, nearestFlips, type Stretch } from "./reweigh";
import classes from "./Sliders.module.css";
import { WholeNumber } from "./WholeNumber";

/** Weights matter by their ratios, so the steps widen. */
const STOPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50, 100];

interface WeightSliderProps {
  scorer: Scorer;
  weight: number;
  /** None if the plugin scores all nodes alike. */
  stretches: Stretch[];
  /** The node that has the pod at this weight. */
  holder: string | undefined;
  onChange: (weight: number) => void;
}

function whyNoFlip({ skipped }: Scorer, stretches: Stretch[]) {
  if (skipped) return "skipped";
  if (stretches.length === 0) return "level";
  return stretches.some(({ winner }) => winner === null) ? "onlyTies" : "none";
}

export function WeightSlider({ scorer, weight, stretches, holder, onChange }: WeightSliderProps) {
  const { t } = useTranslation();
  const { plugin } = scorer;
  // Both ends of every stretch are stops, so that the slider can rest on each flip and on each tie.
  const ends = stretches.flatMap(({ from, to }) => (to < MAX_WEIGHT ? [from, to] : [from]));
  const stops = [...new Set([...STOPS, ...ends, scorer.weight, weight])].sort((a, b) => a - b);
  const at = (value: number) => ({ "--at": stops.indexOf(value) / (stops.length - 1) }) as CSSProperties;
  const flips = nearestFlips(stretches, weight, holder);

  function words({ from, to }: Stretch) {
    const values = { plugin, from, to };
    if (to === 0) return t("weights.flip.off", values);
    if (from === to) return t("weights.flip.at", values);
    if (to === MAX_WEIGHT) return t("weights.flip.orMore", values);
    return t(from === 0 ? "weights.flip.orLess" : "weights.flip.between", values);
  }

  return (
    <li className={classes.slider} data-moved={weight !== scorer.weight}>
      <PluginLabel plugin={plugin} />
      <WholeNumber
        label={t("weights.sliders.number", { plugin })}
        max={MAX_WEIGHT}
        value={weight}
        onChange={onChange}
      />
      <span className={classes.track} style={{ ...at(weight), color: pluginColor(plugin) }}>
        <input
          type="range"
          aria-label={plugin}
          aria-valuetext={weight === 0 ? t("weights.off") : formatNumber(weight)}
          max={stops.length - 1}
          value={stops.indexOf(weight)}
          onChange={({ target }) => onChange(stops[target.valueAsNumber]!)}
        />
        <i className={classes.origin} style={at(scorer.weight)} />
        {flips.map((flip) => (
          <i key={flip.weight} className={classes.mark} style={at(flip.weight)} />
        ))}
      </span>
      <span className={classes.flips}>
        {flips.map((flip) => (
          <button
            key={flip.weight > weight ? "above" : "below"}
            title={flip.winner!}
            onClick={() => onChange(flip.weight)}
          >
            {words(flip)} <b>{shortNodeName(flip.winner!, 40)}</b>
          </button>
        ))}
        {flips.length === 0 && <span className="muted">{t(`weights.flip.${whyNoFlip(scorer, stretches)}`)}</span>}
      </span>
    </li>
  );
}
