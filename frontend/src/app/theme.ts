import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const small = { defaultProps: { size: "xs" } };

export const theme = createTheme({
  fontFamily: "var(--sans)",
  fontFamilyMonospace: "var(--mono)",
  fontSizes: { xs: "12.5px", sm: "13px", md: "13px" },
  defaultRadius: 6,
  primaryShade: 8,
  respectReducedMotion: true,
  components: {
    Autocomplete: small,
    NativeSelect: small,
    NumberInput: small,
    SegmentedControl: { ...small, styles: { label: { paddingInline: 10, fontWeight: 500 } } },
    InputWrapper: { styles: { label: { marginBottom: 3, fontWeight: 550 } } },
    Textarea: small,
    TextInput: small,
    Button: { defaultProps: { size: "xs", variant: "default", fw: 550 } },
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray", c: "var(--muted)" } },
    Menu: { defaultProps: { withinPortal: false, withInitialFocusPlaceholder: false, shadow: "md" } },
    Modal: { defaultProps: { centered: true, radius: 10 }, styles: { title: { fontWeight: 600, fontSize: 15 } } },
  },
});

const shared = {
  "--mantine-color-body": "var(--surface)",
  "--mantine-color-text": "var(--text)",
  "--mantine-color-dimmed": "var(--muted)",
  "--mantine-color-placeholder": "var(--muted)",
  "--mantine-color-default": "var(--surface)",
  "--mantine-color-default-hover": "var(--hover)",
  "--mantine-color-default-color": "var(--text)",
  "--mantine-color-default-border": "var(--line-strong)",
};

/** Points Mantine's controls at the colours of global.css. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { ...shared, "--mantine-color-gray-1": "var(--track)", "--mantine-color-gray-4": "var(--line-strong)" },
  dark: {
    ...shared,
    "--mantine-color-dark-4": "var(--line-strong)",
    "--mantine-color-dark-5": "var(--line-strong)",
    "--mantine-color-dark-6": "var(--surface)",
    "--mantine-color-dark-8": "var(--page)",
  },
});
