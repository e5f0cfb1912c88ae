/** A sentence from the server, in the reader's language. */
export function serverText(english: string): string {
  return english;
}
