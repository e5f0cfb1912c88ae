import { Button } from "@mantine/core";

/** `of` names the row, for those who hear the button alone. */
export function RowButton({ label, of, onClick }: { label: string; of: string; onClick: () => void }) {
  return (
    <Button aria-label={`${label}: ${of}`} variant="subtle" size="compact-xs" c="var(--accent)" onClick={onClick}>
      {label}
    </Button>
  );
}
