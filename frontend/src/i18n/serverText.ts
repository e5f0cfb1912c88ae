import { Phrasebook, type Phrases } from "./phrasebook";

let phrasebook: Phrasebook | undefined;

export function setServerPhrases(phrases?: Phrases) {
  phrasebook = phrases && new Phrasebook(phrases);
}

/** A sentence from the server, in the reader's language. */
export function serverText(english: string): string {
  return phrasebook?.translate(english) ?? english;
}
