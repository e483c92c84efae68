import { useSearchParams } from "next/navigation";
import type { StudyView } from "@/lib/api/client/leaderboard";

/** It lives in the address, so that a shared link brings the same leaderboard. Another folder has other tags. */
export function useStudyView(): [StudyView, (change: Partial<StudyView>) => void] {
  const params = useSearchParams();
  const view = { folder: params.get("folder") ?? "", by: params.get("by") ?? "", where: params.getAll("where") };
  function change(changed: Partial<StudyView>): void {
    const { folder, by, where } = { ...view, ...("folder" in changed && { by: "", where: [] }), ...changed };
    const entries = [
      ["folder", folder],
      ["by", by],
      ...where.map((condition) => ["where", condition]),
      ["measure", params.get("measure") ?? ""],
    ];
    window.history.replaceState(null, "", `?${new URLSearchParams(entries.filter(([, value]) => value))}`);
  }
  return [view, change];
}
