export function WeightsScreen() {
  return null;
}
