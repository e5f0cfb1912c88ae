import { useDocumentTitle } from "@mantine/hooks";

export function useTitle(...parts: (string | undefined)[]): void {
  useDocumentTitle([...parts, "schedviz"].filter(Boolean).join(" · "));
}
