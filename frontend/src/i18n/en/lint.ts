export const lint = {
  title: "Lint",
};
