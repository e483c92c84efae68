import * as z from "zod";
import { verdictText } from "../../folder/save-verdict.ts";
import { snapshotOf } from "../../folder/snapshot.ts";
import { VERDICT } from "../../folder/work-files.ts";
import { download } from "../responses.ts";
import { route } from "../route.ts";

export const exportRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/export",
    summary: "Download the batch's results",
    access: "lead",
    query: z.object({ format: z.enum(["verdict"]).default("verdict") }),
    response: "application/octet-stream",
    handle: async ({ batch }) => download(verdictText(await snapshotOf(await batch())), "application/json", VERDICT),
  }),
];
