/**
 * The server speaks English, so that the API and stored runs are the same for every reader. A phrasebook translates
 * its sentences by the templates that made them: `"lacks {}": "没有 {0}"`. `{0!}` takes a hole as it is.
 */
export type Phrases = Record<string, string>;

const LONGEST_TEXT = 2000;
const HOLE = /\{(\d+)(!?)\}/g;
/** How the server joins phrases, loosest first, and what joins their translations. */
const JOINTS: [RegExp, string][] = [
  [/(?<=\.) (?=[A-Z`])/, ""],
  [/; /, "；"],
  [/: /, "："],
  [/, /, "，"],
];
const CODE = /`[^`]*`|"[^"]*"|\S+ (not ?)?in \([^)]*\)/g;
const TWO_WORDS = /(^|\s)[A-Za-z']+ [a-z']+([\s.,:;]|$)/;

export class Phrasebook {
  private readonly templates: { pieces: string[]; translation: string }[];

  constructor(phrases: Phrases) {
    this.templates = Object.entries(phrases)
      .map(([english, translation]) => ({ pieces: english.split("{}"), translation }))
      .toSorted((a, b) => b.pieces.join("").length - a.pieces.join("").length);
  }

  /** All or nothing: a text with a phrase that the book lacks stays in English, rather than come out garbled. */
  translate(text: string): string {
    const known = new Map<string, string | null>();
    const phrase = (part: string): string | null => {
      if (!known.has(part)) known.set(part, this.byTemplate(part, phrase) ?? asValue(part) ?? byParts(part, phrase));
      return known.get(part)!;
    };
    return (text.length <= LONGEST_TEXT && phrase(text)) || text;
  }

  private byTemplate(text: string, phrase: Translate): string | null {
    for (const { pieces, translation } of this.templates) {
      const holes = holesOf(text, pieces);
      if (!holes) continue;
      const fill = (index: string, verbatim: string) => (verbatim ? holes[+index]! : phrase(holes[+index]!));
      if ([...translation.matchAll(HOLE)].every(([, index, verbatim]) => fill(index!, verbatim!) !== null)) {
        return translation.replace(HOLE, (_, index: string, verbatim: string) => fill(index, verbatim)!);
      }
    }
    return null;
  }
}

type Translate = (text: string) => string | null;

function holesOf(text: string, pieces: string[]): string[] | null {
  const [head = "", ...rest] = pieces;
  if (rest.length === 0) return text === head ? [] : null;
  if (!text.startsWith(head) || !text.endsWith(rest.at(-1)!)) return null;
  const holes = [];
  let from = head.length;
  for (const [index, piece] of rest.entries()) {
    const to = index === rest.length - 1 ? text.length - piece.length : text.indexOf(piece, from);
    if (to < from) return null;
    holes.push(text.slice(from, to));
    from = to + piece.length;
  }
  return holes;
}

/** Names, amounts and code read the same in every language. */
function asValue(text: string): string | null {
  return TWO_WORDS.test(text.replace(CODE, "_")) ? null : text;
}

function byParts(text: string, phrase: Translate): string | null {
  for (const [joint, translated] of JOINTS) {
    const parts = text.split(joint);
    const said = parts.length > 1 ? parts.map(phrase) : [null];
    if (!said.includes(null)) return said.join(translated);
  }
  return null;
}
