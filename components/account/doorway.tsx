import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Card } from "@/components/ui/card";

interface Props {
  title: string;
  description?: string;
  footer?: string;
  children?: ReactNode;
}

/** The frame of the screens that come before a sign-in. */
export function Doorway({ title, description, footer, children }: Props): ReactNode {
  return (
    <main className="mx-auto grid min-h-dvh w-full max-w-sm content-center gap-5 px-4 pt-8 pb-24">
      <p className="flex items-center justify-center gap-2 text-lg font-semibold tracking-tight">
        <Logo />
        Tiebreak
      </p>
      <Card className="min-w-0 p-6">
        <h1 className="text-lg font-semibold">{title}</h1>
        {description && <p className="mt-1 text-sm wrap-anywhere text-muted">{description}</p>}
        {children && <div className="mt-5">{children}</div>}
      </Card>
      {footer && <p className="text-center text-sm text-balance text-muted">{footer}</p>}
    </main>
  );
}
