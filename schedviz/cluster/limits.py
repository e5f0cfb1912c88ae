"""How much input we take. Past a limit the input is refused, by the limit's name."""

MAX_INPUT_BYTES = 2 * 1024**3
MAX_NODES = 20_000
MAX_PODS = 500_000
MAX_NESTING = 100
MAX_ALIASED_VALUES = 1_000_000
