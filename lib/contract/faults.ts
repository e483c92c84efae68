export const FAULT_CLASSES = ["brief gap", "image fault", "intent mismatch"] as const;
export const SEVERITIES = ["blocker", "major", "minor"] as const;

type FaultClass = (typeof FAULT_CLASSES)[number];
type Severity = (typeof SEVERITIES)[number];

/** Who must act. */
export function roleFor(fault: FaultClass): "image maker" | "brief writer" {
  return fault === "image fault" ? "image maker" : "brief writer";
}

/** Only a check that passes can be an intent mismatch, and only one that fails can be of the other two classes. */
export function suitsAnswer(fault: FaultClass, pass: boolean | null): boolean {
  return pass === (fault === "intent mismatch");
}

export function isSerious({ severity }: { severity: Severity }): boolean {
  return severity !== "minor";
}

/** The same for two spellings of one check. */
export function checkKey(check: string): string {
  return check.normalize().trim().replace(/\s+/g, " ").toLowerCase();
}
