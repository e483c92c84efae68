import type { Journal } from "../../contract/journal/journal.ts";
import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { canonicalJson } from "../../ranking/subject.ts";
import type { Letters } from "./letters.ts";

// Fit, fixes and findings as the subject has them: by hash and in no order, without letters or who wrote what.

interface Lettered {
  verdict: JsonObject;
  letters: Letters;
}

function canonicalRows(rows: unknown, reduce: (row: JsonObject) => JsonObject): unknown {
  if (!Array.isArray(rows)) return rows ?? [];
  return rows.map((row) => canonicalJson(isObject(row) ? { ...reduce(row), reviewed: undefined } : row)).sort();
}

export function subjectFit({ verdict, letters }: Lettered): unknown {
  return canonicalRows(verdict.fit, (row) => ({
    ...row,
    id: letters.imageOf(row.id) ?? row.id,
    checks: canonicalRows(row.checks, (check) => check),
  }));
}

export function subjectFixes({ verdict, letters }: Lettered): unknown {
  // A composition's sentence is made of letters.
  return canonicalRows(verdict.fixes, (row) => ({
    ...row,
    id: letters.imageOf(row.id) ?? row.id,
    fix: row.composition ? undefined : row.fix,
  }));
}

export function subjectFindings({ evidence }: Journal): unknown {
  return canonicalRows([...evidence.findings.values()], ({ image, severity, evidence, repair, verify, ...rest }) => {
    return { image, severity, class: rest.class, evidence, repair, verify };
  });
}
