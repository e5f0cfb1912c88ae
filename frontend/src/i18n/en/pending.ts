export const pending = {
  title: "Pending pods",
};
