export function DraftFindings(_props: { text: string; snapshot?: string }) {
  return null;
}
