import { useNavigate, useSearchParams } from "react-router";

type Changes = Record<string, string | number | undefined>;

/** What is chosen on a screen. It lives in the address, so that the address can be pasted. */
export function useView() {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  return {
    get: (key: string) => params.get(key) || undefined,
    page: (key: string) => Math.max(1, Number.parseInt(params.get(key) ?? "") || 1),
    set: (changes: Changes) => {
      // From the address itself: a debounced change must not undo one made since its render.
      const next = new URLSearchParams(window.location.search);
      for (const [key, value] of Object.entries(changes)) {
        if (value) next.set(key, String(value));
        else next.delete(key);
      }
      void navigate({ search: next.toString() }, { replace: true, preventScrollReset: true });
    },
  };
}
