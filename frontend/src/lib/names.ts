/** Pods are named NS/NAME. */
export function splitPod(pod: string): { namespace: string; name: string } {
  const [namespace = "", ...rest] = pod.split("/");
  return { namespace, name: rest.join("/") };
}

/** Workloads are named KIND/NS/NAME. */
export function splitWorkload(workload: string): { kind: string; namespace: string; name: string } {
  const [kind = "", ...rest] = workload.split("/");
  return { kind, ...splitPod(rest.join("/")) };
}

/** Node names of one cluster mostly differ at the end, so that is the part to keep. */
export function keepEnd(name: string, length: number): string {
  return name.length <= length ? name : `…${name.slice(name.length - length + 1)}`;
}
