export function SnapshotFindings(_props: { snapshot: string }) {
  return null;
}
