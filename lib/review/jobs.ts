import { standingsOf } from "../ranking/standings.ts";
import { certaintyOf } from "../triage/certainty/certainty.ts";
import { planOf } from "../triage/plan.ts";

/** Pure, heavy work that a server runs on other threads. Arguments and results must be plain data. */
export const JOBS = { standings: standingsOf, plan: planOf, certainty: certaintyOf };

export type JobName = keyof typeof JOBS;

export type Offload = <Name extends JobName>(
  name: Name,
  ...input: Parameters<(typeof JOBS)[Name]>
) => Promise<ReturnType<(typeof JOBS)[Name]>>;
