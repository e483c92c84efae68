import { secretsIn } from "../../log/env-secrets.ts";

const QUOTED_LENGTH = 300;

/** Providers and programs may repeat a key in what they say, which goes on to a folder, a log or a page. */
export function withoutSecrets(text: string): string {
  const secrets = secretsIn(process.env);
  return secrets.reduce((rest, { name, secret }) => rest.replaceAll(secret, `[${name}]`), text);
}

/** Another program's words, as a short part of one line. Control characters could steer a terminal. */
export function safeExcerpt(text: string): string {
  const line = withoutSecrets(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line;
}
