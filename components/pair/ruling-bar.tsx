import { useMutation } from "@tanstack/react-query";
import { Keyboard, Undo2 } from "lucide-react";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { mainKey } from "@/components/keys/shortcut";
import { ShortcutButton } from "@/components/keys/shortcut-button";
import { ShortcutSheet } from "@/components/keys/shortcut-sheet";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { useDraft } from "@/components/shell/use-draft";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/notice";
import { VIEWER_SHORTCUTS } from "@/components/viewer/shortcuts";
import { leadRulingMutation, type LeadRuling, type PairHistory } from "@/lib/api/client/pairs";
import { LIMITS } from "@/lib/contract/limits";
import { RULING_SHORTCUTS } from "./shortcuts";

type Pick = LeadRuling["pick"];

interface Props {
  batchId: string;
  pair: PairHistory;
  /** What the two places are called: left and right, or top and bottom. */
  places: string[];
  /** Both images are on screen, and the batch takes decisions. */
  enabled: boolean;
}

/** Hands the keys back to the ruling. */
function leaveNote({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLElement>): void {
  if ((key === "Enter" || key === "Escape") && !nativeEvent.isComposing) currentTarget.blur();
}

export function RulingBar({ batchId, pair, places, enabled }: Props): ReactNode {
  const [note, setNote] = useDraft<string>("ruling", batchId, ...[pair.left.sha256, pair.right.sha256].sort());
  const [showsKeys, setShowsKeys] = useState(false);
  const { mutate, error } = useMutation(leadRulingMutation(batchId, pair.left.sha256, pair.right.sha256));
  const standing = pair.history.find(({ stands }) => stands);
  const picked = standing && (standing.winner ?? (standing.bothBad ? "neither" : "tie"));
  const rule = (pick: Pick) => () => mutate({ pick, note: note?.trim() || null }, { onSuccess: () => setNote(null) });
  const withdraw = (): void => mutate({ ruling: pair.ruling?.id ?? undefined });
  useShortcuts(RULING_SHORTCUTS, {
    ...(enabled && { left: rule("left"), right: rule("right"), tie: rule("tie"), neither: rule("neither") }),
    withdraw: enabled && standing !== undefined && withdraw,
    help: () => setShowsKeys(true),
  });

  const button = (pick: Pick, label: string, className?: string): ReactNode => (
    <Button disabled={!enabled} aria-pressed={picked === pick} onClick={rule(pick)} className={className}>
      {label}
      <Kbd aria-hidden className="max-sm:hidden">
        {mainKey(RULING_SHORTCUTS[pick])}
      </Kbd>
    </Button>
  );
  return (
    <div role="group" aria-label="Your ruling" className="flex flex-wrap items-center gap-2 border-t p-2.5">
      <div className="grid grid-cols-2 gap-2 max-sm:w-full sm:flex">
        {button("left", `${places[0]} is better`)}
        {button("right", `${places[1]} is better`)}
        {button("tie", "Equal")}
        {button("neither", "Both bad")}
      </div>
      <Input
        aria-label="Note for your next ruling"
        placeholder="Note for your next ruling"
        maxLength={LIMITS.noteLength}
        disabled={!enabled}
        value={note ?? ""}
        onChange={({ target }) => setNote(target.value)}
        onKeyDown={leaveNote}
        className="flex-1 basis-48"
      />
      <Button variant="ghost" disabled={!enabled || !standing} onClick={withdraw}>
        <Undo2 />
        {pair.ruling?.direct === false ? "Withdraw the answers" : "Take the ruling back"}
      </Button>
      <ShortcutButton
        icon={Keyboard}
        shortcut={RULING_SHORTCUTS.help}
        onClick={() => setShowsKeys(true)}
        className="max-sm:hidden"
      />
      {error && (
        <Notice tone="bad" title="That was not saved" className="w-full">
          {error.message}
        </Notice>
      )}
      <ShortcutSheet
        tables={{ Ruling: RULING_SHORTCUTS, Viewer: VIEWER_SHORTCUTS }}
        open={showsKeys}
        onOpenChange={setShowsKeys}
      />
    </div>
  );
}
