/** For searching: without case or accents, which also makes the two Unicode forms of a name alike. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("\\", "/");
}
