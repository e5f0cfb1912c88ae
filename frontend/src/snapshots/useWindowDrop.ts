import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";

import { droppedFiles } from "./droppedFiles";

/** The whole window takes the drop: a near miss would otherwise open the file in the tab. Tells if files are over it. */
export function useWindowDrop(take: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", () => setDragging(false));
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(false);
    void droppedFiles(event).then(take);
  });
  return dragging;
}
