/** Where to go after signing in: `next` if it is a page of this site, else the first page. */
export function sameSitePath(next: string | null, origin: string): string {
  if (!next?.startsWith("/") || !URL.canParse(next, origin)) return "/";
  const url = new URL(next, origin);
  const leaves = url.origin !== origin || url.pathname.startsWith("//");
  return leaves || url.pathname === "/sign-in" ? "/" : url.pathname + url.search;
}

/** People paste the whole link as often as its token. */
export function tokenIn(pasted: string): string {
  return new URLSearchParams(pasted.trim().split("#")[1]).get("token") ?? pasted.trim();
}
