/** A folder as people type it, in the form that batches' names have: `acme/posters`. */
export function folderPath(typed: string): string {
  const segments = typed.trim().normalize().split(/[\\/]/);
  return segments.filter((segment) => segment !== "" && segment !== ".").join("/");
}

/** Whether a batch is that folder, or anywhere beneath it. Every batch is under the empty path. */
export function isUnder(folder: string, name: string | null): boolean {
  return name !== null && (folder === "" || `${name.normalize()}/`.startsWith(`${folder}/`));
}
