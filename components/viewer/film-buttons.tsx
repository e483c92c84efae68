import { Pause, Play, StepBack, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { ShortcutButton } from "@/components/keys/shortcut-button";
import { VIEWER_SHORTCUTS as KEYS } from "./shortcuts";
import type { Film } from "./use-film";

export function FilmButtons({ film }: { film: Film }): ReactNode {
  const { heldAt, step, toggle } = film;
  return (
    <div role="group" aria-label="Animation" className="flex shrink-0 items-center justify-center border-b bg-surface">
      <ShortcutButton icon={StepBack} shortcut={KEYS.frameBack} onClick={() => step(-1)} />
      <ShortcutButton
        icon={heldAt ? Play : Pause}
        label={heldAt ? "Play" : "Pause"}
        shortcut={KEYS.pause}
        onClick={toggle}
      />
      <ShortcutButton icon={StepForward} shortcut={KEYS.frameOn} onClick={() => step(1)} />
      <span role="status" className="ml-2 min-w-32 text-xs text-muted tabular-nums">
        {heldAt ? `Frame ${[...new Set(heldAt)].join(" · ")}` : "Playing"}
      </span>
    </div>
  );
}
