export function baseName(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

/** Short names for images that are spoken of together; whole paths if the short ones would be the same. */
export function namesOf(images: readonly { file: string }[]): string[] {
  const names = images.map(({ file }) => baseName(file));
  return new Set(names).size === names.length ? names : images.map(({ file }) => file);
}
