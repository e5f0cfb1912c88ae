import { Fragment, type ReactNode } from "react";

/** With what separates them, so that they join into the text again. A name keeps its dots. */
export const wordsOf = (text: string): string[] => text.split(/(\.?\s|[,，：。]|\.$)/);

/** For the `plain` of `Prose`: each of these names becomes its link. */
export function linking(names: string[], link: (name: string) => ReactNode): (text: string) => ReactNode {
  return (text) =>
    wordsOf(text).map((word, index) => (names.includes(word) ? <Fragment key={index}>{link(word)}</Fragment> : word));
}
