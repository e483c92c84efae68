import { decide } from "../../review/evidence/decide.ts";
import { joiningEntry, retirementEntry, viewRoster } from "../../review/evidence/roster.ts";
import { route } from "../route.ts";
import { rosterSchema } from "../schemas/evidence.ts";
import { okSchema } from "../schemas/ok.ts";

export const rosterRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/roster",
    summary: "The images that count, those retired, and those that could join",
    access: "lead",
    response: rosterSchema,
    handle: async ({ batch }) => viewRoster(await batch()),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/images/:sha256/retire",
    summary: "Retire an image, so that its games no longer count",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch, params }) =>
      decide(runtime, actor, await batch(), (snapshot) => retirementEntry(snapshot, params.sha256)),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/images/:sha256/join",
    summary: "Add an image of the folder to the batch, or bring a retired one back",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch, params }) =>
      decide(runtime, actor, await batch(), async () => joiningEntry(await batch(), params.sha256)),
  }),
];
