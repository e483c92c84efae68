import { LIMITS } from "./limits.ts";

export function isReadAsMarkdown(brief: string): boolean {
  return brief.length <= LIMITS.briefAsMarkdown;
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    // A file may well have a percent sign in its name.
    return address;
  }
}

/** The path in the batch's folder that a brief's image or link names. Null for anything elsewhere. */
export function fileNamedBy(address: string): string | null {
  const name = decoded(address).replaceAll("\\", "/");
  const segments = name.split("/").filter((segment) => segment !== "" && segment !== ".");
  const isElsewhere = /^([a-z][a-z\d+.-]*:|\/)/i.test(name) || segments.includes("..");
  return isElsewhere || segments.length === 0 ? null : segments.join("/");
}
