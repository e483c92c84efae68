import type { Route } from "./route.ts";
import { batchRoutes } from "./routes/batches.ts";
import { exportRoutes } from "./routes/exports.ts";
import { imageRoutes } from "./routes/images.ts";
import { signoffRoutes } from "./routes/signoff.ts";
import { taskRoutes } from "./routes/tasks.ts";

export const ROUTES: Route[] = [...batchRoutes, ...taskRoutes, ...imageRoutes, ...signoffRoutes, ...exportRoutes];
