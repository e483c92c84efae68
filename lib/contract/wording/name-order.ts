/** Made when first needed, so that a command that sorts no names does not pay for it at its start. */
let collator: Intl.Collator | undefined;

/** Sorts as people expect: `take-2` before `take-10`. */
export function inNameOrder(x: string, y: string): number {
  return (collator ??= new Intl.Collator("en", { numeric: true })).compare(x, y);
}
