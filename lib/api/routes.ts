import type { Route } from "./route.ts";
import { answerRoutes } from "./routes/answers.ts";
import { batchRoutes } from "./routes/batches.ts";
import { eventRoutes } from "./routes/events.ts";
import { exportRoutes } from "./routes/exports.ts";
import { imageRoutes } from "./routes/images.ts";
import { signoffRoutes } from "./routes/signoff.ts";
import { taskRoutes } from "./routes/tasks.ts";

/** Each file under routes/ holds one area. Every route is its schemas and one call. */
export const ROUTES: Route[] = [
  // Reviewing
  ...taskRoutes,
  ...imageRoutes,
  ...eventRoutes,
  ...answerRoutes,

  // Leading
  ...batchRoutes,

  // Signing off
  ...signoffRoutes,

  // In and out
  ...exportRoutes,
];
