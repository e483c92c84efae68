import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Tooltip } from "./tooltip";

interface Props extends Omit<ComponentProps<typeof Button>, "children"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, ...rest }: Props): ReactNode {
  return (
    <Tooltip label={label} shortcut={shortcut}>
      <Button variant="ghost" size="icon" aria-label={label} {...rest}>
        <Icon />
      </Button>
    </Tooltip>
  );
}
