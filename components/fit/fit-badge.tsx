import { Check, Wrench, X } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

export const FITS = [
  { value: "FITS", label: "Fits", tone: "good", icon: Check },
  { value: "FITS WITH FIXES", label: "Fits with fixes", tone: "warn", icon: Wrench },
  { value: "DOES NOT FIT", label: "Does not fit", tone: "bad", icon: X },
] as const;

export function fitOf(verdict: string | null): (typeof FITS)[number] | undefined {
  return FITS.find(({ value }) => value === verdict);
}

/** Nothing for an image whose fit nobody has judged. A verdict that the contract does not know is shown as it is. */
export function FitBadge({ verdict }: { verdict: string | null }): ReactNode {
  if (!verdict) return null;
  const fit = fitOf(verdict);
  return (
    <Badge tone={fit?.tone} icon={fit?.icon}>
      {fit?.label ?? verdict}
    </Badge>
  );
}
