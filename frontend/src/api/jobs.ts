import type { Run } from "./schema";

export type Job = Pick<Run, "status" | "progress" | "error">;

const POLL_MILLISECONDS = 400;

export function isWorking(job: Job): boolean {
  return job.status === "queued" || job.status === "running";
}

/** A `refetchInterval` that lasts as long as any of the jobs does. */
export function pollWhileWorking(...jobs: (Job | undefined)[]): number | false {
  return jobs.some((job) => job && isWorking(job)) && POLL_MILLISECONDS;
}
