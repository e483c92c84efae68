import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { withList } from "./amend.ts";
import type { ProjectionSource } from "./source.ts";

/** Points a listed reference whose file has another name, as in a bundle, at the file that has its hash. */
export function withLocatedReferences(verdict: JsonObject, { locations }: ProjectionSource): JsonObject {
  const files = new Map<unknown, string>(locations.references.map(({ sha256, file }) => [sha256, file]));
  return withList(verdict, "references", (rows) =>
    rows.map((row) => (isObject(row) && files.has(row.sha256) ? { ...row, file: files.get(row.sha256) } : row)),
  );
}
