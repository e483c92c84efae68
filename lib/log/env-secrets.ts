/** A shorter value is a placeholder, such as `none`, and would hide ordinary words. */
const SHORTEST_SECRET = 8;
const SECRET_VARIABLE = /(_KEY|_TOKEN|_SECRET|PASSWORD)$/i;

/** The values of the variables that are named like secrets. */
export function secretsIn(env: Record<string, string | undefined>): { name: string; secret: string }[] {
  return Object.entries(env)
    .map(([name, value = ""]) => ({ name, secret: value.trim() }))
    .filter(({ name, secret }) => SECRET_VARIABLE.test(name) && secret.length >= SHORTEST_SECRET);
}
