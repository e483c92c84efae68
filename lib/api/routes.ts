import type { Route } from "./route.ts";
import { answerRoutes } from "./routes/answers.ts";
import { auditRoutes } from "./routes/audit.ts";
import { batchRoutes } from "./routes/batches.ts";
import { eventRoutes } from "./routes/events.ts";
import { exportRoutes } from "./routes/exports.ts";
import { findingRoutes } from "./routes/findings.ts";
import { fitRoutes } from "./routes/fit.ts";
import { fixRoutes } from "./routes/fixes.ts";
import { goalRoutes } from "./routes/goal.ts";
import { imageRoutes } from "./routes/images.ts";
import { importRoutes } from "./routes/imports.ts";
import { judgeRoutes } from "./routes/judge.ts";
import { leaderboardRoutes } from "./routes/leaderboard.ts";
import { judgingRoutes } from "./routes/judging.ts";
import { lostRulingRoutes } from "./routes/lost-rulings.ts";
import { openApiRoute } from "./routes/openapi.ts";
import { pairRoutes } from "./routes/pairs.ts";
import { peopleRoutes } from "./routes/people.ts";
import { pipelineRoutes } from "./routes/pipeline.ts";
import { providerRoutes } from "./routes/provider.ts";
import { reviewerRoutes } from "./routes/reviewers.ts";
import { rosterRoutes } from "./routes/roster.ts";
import { sessionRoutes } from "./routes/session.ts";
import { setupRoutes } from "./routes/setup.ts";
import { signoffRoutes } from "./routes/signoff.ts";
import { studyImageRoutes } from "./routes/study-images.ts";
import { systemRoutes } from "./routes/system.ts";
import { taskRoutes } from "./routes/tasks.ts";
import { tokenRoutes } from "./routes/tokens.ts";
import { viewRoutes } from "./routes/views.ts";
import { webhookRoutes } from "./routes/webhooks.ts";

/** Each file under routes/ holds one area. Every route is its schemas and one call. The manual has these headings. */
export const ROUTE_GROUPS: Record<string, Route[]> = {
  Reviewing: [...taskRoutes, ...imageRoutes, ...eventRoutes, ...answerRoutes],
  "Batches and rankings": [...batchRoutes, ...goalRoutes, ...viewRoutes, ...pairRoutes, ...lostRulingRoutes],
  Judges: [...judgeRoutes, ...judgingRoutes],
  Leaderboards: leaderboardRoutes,
  Accounts: [...sessionRoutes, ...providerRoutes, ...peopleRoutes, ...tokenRoutes],
  Teams: [...setupRoutes, ...reviewerRoutes, ...auditRoutes],
  "Sign-off": [...signoffRoutes, ...rosterRoutes],
  "Fit, findings and fixes": [...fitRoutes, ...findingRoutes, ...fixRoutes],
  "Import and export": [...importRoutes, ...studyImageRoutes, ...exportRoutes],
  "Pipelines and webhooks": [...pipelineRoutes, ...webhookRoutes],
  "The server": [...systemRoutes, openApiRoute(() => ROUTES)],
};

export const ROUTES: Route[] = Object.values(ROUTE_GROUPS).flat();
