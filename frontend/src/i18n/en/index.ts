import { common, outcome, signIn } from "./common";
import { heatmap } from "./heatmap";
import { pod, verdict } from "./pod";
import { run, timing } from "./run";
import { config, newRun, snapshots } from "./snapshots";

export default { common, outcome, signIn, snapshots, config, newRun, run, timing, pod, verdict, heatmap };
