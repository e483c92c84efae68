import type { Entrant } from "@/lib/agreement/judge-trials";

/** With its prompt, where that is what tells it from another. */
export function nameOfEntrant({ id, model, prompt }: Entrant, all: readonly Entrant[]): string {
  const hasNamesake = all.some((other) => other.model === model && other.id !== id);
  return `${model ?? "An unnamed judge"}${hasNamesake && prompt ? ` with ${prompt}` : ""}`;
}
