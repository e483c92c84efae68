import { secretsIn } from "./env-secrets.ts";

const HIDDEN = "[hidden]";
/** Longer than a batch's id or any word of a path, and shorter than any secret of ours. */
const LONGEST_SEGMENT = 24;

const SECRET_FIELD = /password|token|secret|key$|cookie|authorization/i;
/** In each, what follows the first group is hidden. */
const SECRET_SHAPES = [
  /(\/(?:join|links)\/)(?!:secret\b)[^\s"'/?]+/gi,
  /\b(tb_|whsec_)[\w+/=-]{16,}/g,
  /\b(Bearer |Basic |session_token=)[^\s"';]{16,}/g,
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  /([?&][\w-]{1,40}=)[^\s"'&]+/g,
];

/** A request's path for the log. A mistyped link is as secret as a right one, so nothing long is kept, and no query. */
export function loggedPath(url: string): string {
  const segments = url.split(/[?#]|(?<=\/(?:join|links))\//i, 1)[0]!.split("/", 12);
  return segments.map((segment) => (segment.length > LONGEST_SEGMENT ? HIDDEN : segment)).join("/");
}

/** The last defence, for what errors and libraries quote: the environment's secrets, and all that is shaped like one. */
export function redactor(env: Record<string, string | undefined>): (text: string, field?: string) => string {
  const secrets = secretsIn(env);
  return (text, field = "") => {
    if (SECRET_FIELD.test(field)) return HIDDEN;
    const known = secrets.reduce((rest, { secret }) => rest.replaceAll(secret, HIDDEN), text);
    return SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), known);
  };
}
