import { eventStream } from "../event-stream.ts";
import { route } from "../route.ts";

export const eventRoutes = [
  route({
    method: "GET",
    path: "/events",
    summary:
      "An event `{revision}` whenever anything changes; for a lead it names the `batch`, and says `listOnly` if just its entry in the list did",
    access: "reviewer",
    response: "text/event-stream",
    handle: async ({ runtime, actor, stillAllowed }) =>
      eventStream(runtime.events, {
        stillAllowed,
        view: ({ batch, listOnly }) => (actor.role === "lead" ? { batch, ...(listOnly && { listOnly }) } : {}),
      }),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/events",
    summary: "An event `{revision}` whenever the batch changes",
    access: "reviewer",
    response: "text/event-stream",
    handle: async ({ runtime, batch, stillAllowed }) => {
      const { id } = await batch();
      return eventStream(runtime.events, { stillAllowed, view: (change) => ((change.batch ?? id) === id ? {} : null) });
    },
  }),
];
