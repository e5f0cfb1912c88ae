export const weights = {};
