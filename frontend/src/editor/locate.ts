import { isMap, isNode, isScalar } from "yaml";

import { parse } from "./rewrite";

/** The line, from 1, of the place that one of the reader's errors names: by its number, or by its path. */
export function lineOfError(text: string, error: string): number | undefined {
  const stated = /^line (\d+)/.exec(error);
  if (stated) return Number(stated[1]);
  const unknown = /unknown field `([^`]+)`/.exec(error)?.[1];
  const place = /- at `([^`]+)`/.exec(error)?.[1] ?? (unknown ? "" : /`([^`]+)`/.exec(error)?.[1]);
  const path = [/^profiles\[\d+\]/.exec(error)?.[0], place, unknown].join(".").match(/[^.[\]]+/g) ?? [];
  const document = parse(text);
  for (; path.length > 0; path.pop()) {
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    if (isNode(node) && node.range) return text.slice(0, node.range[0]).split("\n").length;
  }
  return undefined;
}
