const MOST_SPAN_MARKS = 1000;
const MOST_LINES = 1000;
const MOST_COLUMNS = 30;
const DEEP_BLOCK = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t]|\[\^[^\]]*\]:)){12}/;

/** The Markdown parser's time grows with the square of such things: 5,000 nested quotes freeze a page for seconds. */
export function isTangled(text: string): boolean {
  const lines = text.split(/\r\n?|\n/);
  return (
    lines.length > MOST_LINES ||
    text.split(/[*_~[\]]/).length > MOST_SPAN_MARKS ||
    lines.some((line) => DEEP_BLOCK.test(line) || line.split("|").length > MOST_COLUMNS)
  );
}
