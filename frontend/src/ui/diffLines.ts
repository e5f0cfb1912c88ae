export interface DiffLine {
  kind: "added" | "removed" | "kept" | "gap";
  text: string;
  before?: number;
  after?: number;
}

/** The lines of one file's unified diff, numbered. A gap stands for the lines that it leaves out. */
export function diffLines(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after, inHunk] = [0, 0, false];
  for (const line of diff.split(/\r?\n/)) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      [before, after, inHunk] = [Number(hunk[1]), Number(hunk[2]), true];
      if (before > 1) lines.push({ kind: "gap", text: "" });
    } else if (!inHunk) continue;
    else if (line[0] === "+") lines.push({ kind: "added", text, after: after++ });
    else if (line[0] === "-") lines.push({ kind: "removed", text, before: before++ });
    else if (line[0] === " ") lines.push({ kind: "kept", text, before: before++, after: after++ });
  }
  return lines;
}
