import { Eye, History, Keyboard, MessageSquareText, SkipForward, Undo2, type LucideIcon } from "lucide-react";
import { memo, type ReactNode } from "react";
import { mainKey, type Shortcut } from "@/components/keys/shortcut";
import { ShortcutButton } from "@/components/keys/shortcut-button";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { REVIEW_SHORTCUTS as KEYS } from "./shortcuts";
import type { Controls, Panel } from "./use-controls";

interface Props {
  controls: Controls;
  /** What is being asked. */
  prompt: ReactNode;
  /** The vote buttons. */
  children: ReactNode;
}

export function ActionBar({ controls, prompt, children }: Props): ReactNode {
  const { toggles, open, setOpen } = controls;
  const panelButton = (panel: Panel): ReactNode => (
    <PanelButton panel={panel} open={open[panel]} disabled={!toggles[panel]} setOpen={setOpen} />
  );
  return (
    <div className="grid grid-cols-2 items-center gap-x-3 gap-y-1.5 px-3 pt-2 pb-[max(0.75rem,env(safe-area-inset-bottom))] sm:grid-cols-[1fr_auto_1fr] short:gap-y-0 short:py-0.5">
      <p role="status" className="col-span-full h-5 truncate text-center text-sm text-muted">
        {prompt}
      </p>
      <div
        role="group"
        aria-label="Answer"
        className="col-span-full flex h-12 justify-center gap-1.5 sm:h-auto sm:min-h-10 lg:gap-2 sm:col-span-1 sm:col-start-2 sm:row-start-2"
      >
        {children}
      </div>
      <div className="flex gap-1 sm:col-start-1 sm:row-start-2">
        <Action icon={Undo2} shortcut={KEYS.undo} action={controls.undo} />
        <Action icon={SkipForward} shortcut={KEYS.skip} action={controls.skip} />
      </div>
      <div className="flex justify-end gap-1">
        {panelButton("remarks")}
        {panelButton("strip")}
        {panelButton("reveal")}
        {panelButton("help")}
      </div>
    </div>
  );
}

function Action({
  icon: Icon,
  shortcut,
  action,
}: {
  icon: LucideIcon;
  shortcut: Shortcut;
  action: (() => void) | false;
}): ReactNode {
  return (
    <Button variant="ghost" disabled={!action} onClick={action || undefined} className="max-lg:px-2">
      <Icon />
      {shortcut.label}
      <Kbd aria-hidden className="max-lg:hidden">
        {mainKey(shortcut)}
      </Kbd>
    </Button>
  );
}

const PANEL_ICONS = { remarks: MessageSquareText, strip: History, reveal: Eye, help: Keyboard };

interface PanelButtonProps extends Pick<Controls, "setOpen"> {
  panel: Panel;
  open: boolean;
  disabled: boolean;
}

// Rendering its tooltip again for every task would delay the next pair.
const PanelButton = memo(function PanelButton({ panel, open, disabled, setOpen }: PanelButtonProps): ReactNode {
  return (
    <ShortcutButton
      icon={PANEL_ICONS[panel]}
      shortcut={KEYS[panel]}
      aria-pressed={open}
      disabled={disabled}
      onClick={() => setOpen(panel, !open)}
      className={panel === "help" ? "pointer-coarse:hidden" : undefined}
    />
  );
});
