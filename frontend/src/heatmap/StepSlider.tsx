import { ActionIcon } from "@mantine/core";
import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";

import type { Decision } from "../api/schema";
import { useRun } from "../run/useRun";
import { OutcomeLabel, PodLink } from "../ui/Labels";
import classes from "./Heatmap.module.css";

const SLOWEST_STEP_MS = 220;
const LONGEST_PLAY_MS = 12_000;

interface StepSliderProps {
  step: number;
  steps: number;
  decision?: Decision;
  onChange: (step: number) => void;
}

export function StepSlider({ step, steps, decision, onChange }: StepSliderProps) {
  const { t } = useTranslation();
  const { id } = useRun();
  const [playingFrom, play] = useState<number>();
  const advance = useEffectEvent((next: number) => {
    if (next !== step) onChange(next);
    if (next === steps) play(undefined);
  });
  useEffect(() => {
    if (playingFrom === undefined) return;
    const [began, pace] = [performance.now(), Math.min(SLOWEST_STEP_MS, LONGEST_PLAY_MS / steps)];
    let request = requestAnimationFrame(function tick() {
      advance(Math.min(playingFrom + Math.floor((performance.now() - began) / pace), steps));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playingFrom, steps]);

  const playing = playingFrom !== undefined;
  const position = t("heatmap.slider.position", { step, count: steps });
  return (
    <>
      <ActionIcon
        variant="default"
        size={26}
        aria-label={t(playing ? "heatmap.slider.pause" : "heatmap.slider.play")}
        onClick={() => play(playing ? undefined : step % steps)}
      >
        <svg aria-hidden viewBox="0 0 16 16" width={14} height={14} fill="var(--text)">
          <path d={playing ? "M4 3h3v10H4ZM9 3h3v10H9Z" : "M4.5 2.5v11L13 8Z"} />
        </svg>
      </ActionIcon>
      <input
        type="range"
        aria-label={t("heatmap.slider.label")}
        aria-valuetext={position}
        max={steps}
        value={step}
        style={{ backgroundSize: `${(100 * step) / steps}% 4px, 100% 4px` }}
        onChange={({ target }) => {
          play(undefined);
          onChange(target.valueAsNumber);
        }}
      />
      <span className={classes.position}>{position}</span>
      <span className={classes.decision}>
        {decision ? (
          <>
            <OutcomeLabel outcome={decision.outcome} />
            <span className="clip">
              <PodLink runId={id} pod={decision.pod} />
            </span>
          </>
        ) : (
          (step === 0 || step === steps) && (
            <span className="muted">{t(step === 0 ? "heatmap.slider.start" : "heatmap.slider.end")}</span>
          )
        )}
      </span>
    </>
  );
}
