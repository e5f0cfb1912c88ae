/**
 * The server speaks English, so that the API and stored runs are the same for every reader. A phrasebook translates
 * its sentences by the templates that made them: `"lacks {}": "没有 {0}"`. See docs/translation.md.
 */
export type Phrases = Record<string, string>;

const LONGEST_TEXT = 4000;
const MOST_TRIES = 20_000;
const HOLE = /(\{\d+[!#]?\})/;
const CODE = /`[^`]*`|"[^"]*"|\S+ (not ?)?in \([^)]*\)/g;
/** Nothing, a word, `Deployment shop/web`, `4 cpu`, `cpu 10%` or `generation > 6`. Never the end of a sentence. */
const VALUE = /^(\S*|[A-Z][A-Za-z]* (?!_)\S+|[\d.,]+[A-Za-z]* \S+|\S+ \d+%|\S+ [<>] \S+)(?<!\.)$/;
const WIDE = /[\u3000-\u9fff\uff00-\uffef]/;
const WIDE_PUNCTUATION = /[\u3000-\u303f\uff00-\uffef]/;

interface Template {
  pieces: string[];
  /** Text and holes by turns. */
  translation: string[];
}

export class Phrasebook {
  private readonly templates: Template[];
  private readonly joints: Phrases;
  private known = new Map<string, string | null>();
  private tries = 0;

  constructor(phrases: Phrases) {
    this.joints = phrases;
    this.templates = Object.entries(phrases)
      .map(([english, translation]) => ({ pieces: english.split("{}"), translation: translation.split(HOLE) }))
      .toSorted((a, b) => b.pieces.join("").length - a.pieces.join("").length);
  }

  /** All or nothing: a text with a phrase that the book lacks stays in English, rather than come out garbled. */
  translate(text: string): string {
    [this.known, this.tries] = [new Map(), 0];
    const said = text.length <= LONGEST_TEXT ? this.phrase(text) : null;
    return said !== null && this.tries <= MOST_TRIES ? said : text;
  }

  /** Sentences and clauses are parted first, lest a hole at the edge of one swallow its neighbour. */
  private phrase(text: string): string | null {
    if (!this.known.has(text)) {
      this.known.set(text, null);
      const said =
        this.byParts(text, ". ") ??
        this.byParts(text, "; ") ??
        this.byParts(text, ": ") ??
        this.byTemplate(text) ??
        (isValue(text) ? text : null) ??
        this.byParts(text, ", ");
      this.known.set(text, said);
    }
    return this.known.get(text)!;
  }

  private byParts(text: string, joint: string): string | null {
    const stop = joint === ". " ? "." : "";
    for (const [left, right] of this.cuts(text, joint)) {
      const first = isWhole(left) ? this.phrase(left + stop) : null;
      const rest = first === null ? null : this.phrase(right);
      if (rest !== null && !(stop && rest === right)) return first + (this.joints[joint] ?? joint) + rest;
    }
    return null;
  }

  private byTemplate(text: string): string | null {
    for (const template of this.templates) {
      const { pieces, translation } = template;
      if (!text.startsWith(pieces[0]!) || !text.endsWith(pieces.at(-1)!)) continue;
      if (!pieces.every((piece) => text.includes(piece))) continue;
      const holes = this.fill(template, text.slice(pieces[0]!.length), 0);
      if (holes) return translation.map((part, at) => (at % 2 ? holes[parseInt(part.slice(1))]! : part)).reduce(glue);
    }
    return null;
  }

  /** The translations of a template's holes from `index` on, if `text` is what the rest of it would make. */
  private fill(template: Template, text: string, index: number): string[] | null {
    const { pieces, translation } = template;
    const piece = pieces[index + 1];
    if (piece === undefined) return text === "" ? [] : null;
    const isLast = index + 2 === pieces.length;
    const isCode =
      pieces
        .slice(0, index + 1)
        .join("")
        .split("`").length %
        2 ===
      0;
    const ending = text.endsWith(piece) ? [[text.slice(0, text.length - piece.length), ""] as const] : [];
    for (const [hole, rest] of isLast ? ending : this.cuts(text, piece)) {
      let said: string | null;
      if (isCode) said = hole.includes("`") ? null : hole;
      else if (translation.includes(`{${index}!}`)) said = hole;
      else if (translation.includes(`{${index}#}`)) said = /\s/.test(hole.replace(CODE, "_")) ? null : hole;
      else said = isWhole(hole) ? this.phrase(hole) : null;
      const others = said === null ? null : this.fill(template, rest, index + 1);
      if (others) return [said!, ...others];
    }
    return null;
  }

  /** Each way to part a text at `joint`, until the work allowed for one translation is spent. */
  private *cuts(text: string, joint: string): Generator<[string, string]> {
    for (let at = text.indexOf(joint); at >= 0 && ++this.tries <= MOST_TRIES; at = text.indexOf(joint, at + 1)) {
      yield [text.slice(0, at), text.slice(at + joint.length)];
    }
  }
}

/** Names, amounts and code read the same in every language. */
function isValue(text: string): boolean {
  const items = text.replace(CODE, "_").split(", ");
  return items.every((item) => VALUE.test(item));
}

/** Not cut off inside backticks or brackets. */
function isWhole(text: string): boolean {
  const plain = text.replace(/`[^`]*`/g, "");
  return !plain.includes("`") && plain.split("(").length === plain.split(")").length;
}

/** A template sets a hole off with spaces, as suits a name. Chinese words and punctuation take none. */
function glue(left: string, right: string): string {
  const [before, after] = [left.trimEnd(), right.trimStart()];
  const seam = [before.at(-1) ?? "", after[0] ?? ""];
  const isTight = seam.every((each) => WIDE.test(each)) || seam.some((each) => WIDE_PUNCTUATION.test(each));
  return isTight ? before + after : left + right;
}
