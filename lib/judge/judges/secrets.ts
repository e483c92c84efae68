const QUOTED_LENGTH = 300;
/** A shorter value is a placeholder, such as `none`, and would hide ordinary words. */
const SHORTEST_SECRET = 8;

/** Providers and programs may repeat a key in what they say, which goes on to a folder, a log or a page. */
export function withoutSecrets(text: string): string {
  return Object.entries(process.env)
    .filter(([name, value = ""]) => /(_KEY|_TOKEN|_SECRET)$/i.test(name) && value.trim().length >= SHORTEST_SECRET)
    .reduce((rest, [name, value]) => rest.replaceAll(value!.trim(), `[${name}]`), text);
}

/** Another program's words, as a short part of one line. Control characters could steer a terminal. */
export function quoted(text: string): string {
  const line = withoutSecrets(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line;
}
