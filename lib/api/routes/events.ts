import { eventStream } from "../event-stream.ts";
import { route } from "../route.ts";

export const eventRoutes = [
  route({
    method: "GET",
    path: "/events",
    summary: "An event `{revision}` whenever anything changes; for a lead it names the `batch`, where one is to blame",
    access: "reviewer",
    response: "text/event-stream",
    handle: async ({ runtime, actor, stillAllowed }) =>
      eventStream(runtime.events, { stillAllowed, view: ({ batch }) => (actor.role === "lead" ? { batch } : {}) }),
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
