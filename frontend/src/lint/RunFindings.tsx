/** With `pod`, only the findings that bear on that pod. */
export function RunFindings(_props: { pod?: string }) {
  return null;
}
