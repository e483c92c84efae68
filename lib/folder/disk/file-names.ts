import path from "node:path";

/** As the contract writes a path: relative to the batch's folder, with forward slashes. */
export function relativeFile(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/");
}

/** A name that needs no resolving on any system, which a survey of many files would spend most of its time on. */
export function isPlainName(file: string): boolean {
  return /^[^/\\:.][^/\\:]*$/.test(file);
}

/** The same for all the spellings that Windows or macOS takes for one name. */
export function foldedName(file: string): string {
  return file.normalize("NFC").toLowerCase();
}

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** Such a path is never looked up, since that would make Windows call another machine. */
export function isNetworkPath(file: string): boolean {
  return /^[\\/]{2}/.test(file);
}

/** Without the characters that some system refuses in a name. */
export function portableName(name: string): string {
  return name.replace(/[\p{Cc}"*/:<>?\\|]/gu, "_");
}
