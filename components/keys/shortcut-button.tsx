import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { mainKey, type Shortcut } from "./shortcut";

type Props = Omit<ComponentProps<typeof IconButton>, "label" | "shortcut"> & { shortcut: Shortcut; label?: string };

/** An icon button that takes its name and its tooltip from a shortcut. */
export function ShortcutButton({ shortcut, label = shortcut.label, ...rest }: Props): ReactNode {
  return <IconButton data-repeats={shortcut.repeats} label={label} shortcut={mainKey(shortcut)} {...rest} />;
}
