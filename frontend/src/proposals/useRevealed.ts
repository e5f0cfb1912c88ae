import { useEffect, useRef } from "react";
import { useLocation } from "react-router";

const SETTLE_MILLISECONDS = 1500;

/** Brings an element into view when the address comes to name it, and when a comment's link leads to it again. */
export function useRevealed<Target extends HTMLElement>(isNamed: boolean) {
  const ref = useRef<Target>(null);
  const { key, state } = useLocation();
  const visit = state === "pointed" && key;
  const wasNamed = useRef(false);
  useEffect(() => {
    const isNews = isNamed && (visit || !wasNamed.current);
    wasNamed.current = isNamed;
    if (!isNews) return;
    // What is above it, and its own content, may still be loading.
    const observer = new ResizeObserver(() => ref.current?.scrollIntoView({ block: "nearest" }));
    observer.observe(document.body);
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, AbortSignal.timeout(SETTLE_MILLISECONDS)]);
    signal.addEventListener("abort", () => observer.disconnect());
    for (const event of ["wheel", "keydown", "pointerdown"]) addEventListener(event, () => done.abort(), { signal });
    return () => done.abort();
  }, [isNamed, visit]);
  return ref;
}
