import type { Draft, DraftProfile } from "../api/schema";

export const DEFAULTS = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";

/** The parts of a v1 document that the form writes. The server has checked their types. */
export interface StatedProfile {
  schedulerName?: string;
  percentageOfNodesToScore?: number;
  pluginConfig?: { name?: string; args?: Record<string, unknown> }[];
}

export interface Constraint {
  topologyKey: string;
  maxSkew: number;
  whenUnsatisfiable: string;
}

/** Changes one profile as it is written, given what is in effect. */
export type EditProfile = (change: (stated: StatedProfile, effective: DraftProfile) => unknown) => Promise<boolean>;

export interface SectionProps {
  profile: DraftProfile;
  edit: EditProfile;
}

/** To be changed in place. A profile that the file only implies, or does not name, is written out. */
export function statedProfiles({ document, profiles }: Draft): StatedProfile[] {
  const stated = (document.profiles ?? []) as StatedProfile[];
  return (document.profiles = profiles.map(({ name }, index) => ({ schedulerName: name, ...stated[index] })));
}

/** A plugin's arguments, to be changed in place. They are added if need be. */
export function argsOf(profile: StatedProfile, plugin: string): Record<string, unknown> {
  const configs = (profile.pluginConfig ??= []);
  if (!configs.some(({ name }) => name === plugin)) configs.push({ name: plugin });
  return (configs.find(({ name }) => name === plugin)!.args ??= {});
}

export function constraintsOf(profile: StatedProfile): Constraint[] {
  const args = profile.pluginConfig?.find(({ name }) => name === "PodTopologySpread")?.args;
  return (args?.defaultConstraints ?? []) as Constraint[];
}

/** The first of the names that is free, or else the last with a number. */
export function unusedName(names: string[], taken: string[]): string {
  const numbered = taken.map((_, index) => `${names.at(-1)}-${index + 2}`);
  return [...names, ...numbered].find((name) => !taken.includes(name))!;
}
