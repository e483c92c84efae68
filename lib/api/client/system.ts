import type { Clearable, Cleared, DiskUse, System } from "../schemas/system.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { Clearable, DiskUse, System } from "../schemas/system.ts";

/** No event tells of a disk that fills, so each visit asks again. */
export const systemQuery: Query<System> = { ...getQuery(["system"], "/system"), refetchOnMount: "always" };

export const diskUseQuery: Query<DiskUse> = {
  ...getQuery(["system", "disk-use"], "/system/disk-use"),
  refetchOnMount: "always",
};

export const clearMutation: Mutation<Cleared, Clearable> = {
  mutationFn: (what) => request("/system/clear", { method: "POST", body: { what } }),
  ...refetching(["system"]),
};
