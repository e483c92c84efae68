/** A shorter value is a placeholder, such as `none`, and would hide ordinary words. */
const SHORTEST_SECRET = 8;

/** The secrets in those variables whose names match. */
export function secretsIn(env: Record<string, string | undefined>, names: RegExp): { name: string; secret: string }[] {
  return Object.entries(env)
    .map(([name, value = ""]) => ({ name, secret: value.trim() }))
    .filter(({ name, secret }) => names.test(name) && secret.length >= SHORTEST_SECRET);
}
