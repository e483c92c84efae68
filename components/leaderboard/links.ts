import type { StudyEntry } from "@/lib/api/client/leaderboard";
import { withQuery } from "@/lib/api/client/transport";
import { SOURCE_TAG } from "@/lib/contract/source-tag";

export function leaderboardLink({ folder, by }: Pick<StudyEntry, "folder" | "by">): string {
  return withQuery("/leaderboard", { folder, by: by !== SOURCE_TAG && by });
}

/** The empty folder is a study too, so the parameter stays. */
export function studyRoomLink(folder: string): string {
  return `/review?${new URLSearchParams({ study: folder })}`;
}

export function studyName(folder: string): string {
  return folder || "All batches";
}
