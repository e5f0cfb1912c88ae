export const editor = {
  title: "Configurations",
};
