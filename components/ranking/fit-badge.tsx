import { Check, Wrench, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

const LOOKS = new Map<string, ComponentProps<typeof Badge>>([
  ["FITS", { tone: "good", icon: Check, children: "Fits" }],
  ["FITS WITH FIXES", { tone: "warn", icon: Wrench, children: "Fits with fixes" }],
  ["DOES NOT FIT", { tone: "bad", icon: X, children: "Does not fit" }],
]);

export function FitBadge({ verdict }: { verdict: string }): ReactNode {
  return <Badge {...(LOOKS.get(verdict) ?? { children: verdict })} />;
}
