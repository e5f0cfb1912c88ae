import { useView } from "../lib/useView";
import classes from "./Heatmap.module.css";

/** Opens the node beside the map, and keeps the rest of the view. */
export function NodeName({ name }: { name: string }) {
  const view = useView();
  return (
    <button className={`mono clip ${classes.nodeName}`} title={name} onClick={() => view.set({ node: name })}>
      {name}
    </button>
  );
}
