import type { APICallError } from "ai";
import { judgeError, Unanswered } from "../judge.ts";
import type { Endpoint } from "./providers.ts";
import { safeExcerpt } from "./secrets.ts";

// Providers agree on few statuses: a text-only model is a 400 at OpenAI, a 404 at OpenRouter and a 500 at llama.cpp.
const TAKES_NO_IMAGES =
  /\b(not|no|n't) .{0,30}(support|accept).{0,20}\b(image|vision|multi-?modal)|\b(image|vision).{0,30}(is|are) (not|only) (supported|enabled)|not an? (multi-?modal|vision)|required for image input/i;
const WRONG_KEY = /API_KEY_INVALID|API key not valid|API key expired/i;
const UNKNOWN_MODEL = /model_not_found|not a valid model|model.{0,80}(not found|does not exist)/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;
const REFUSED = /content[ _](policy|filter|management)|safety system|moderation/i;
const ABOUT_ONE_IMAGE = /(could not|unable to) process.{0,12} image|(invalid|unsupported) image|image.{0,30}exceed/i;

const LONGEST_DELAY_MS = 10 * 60_000;

/** What the provider asks for: in a header, or as Google does, in the body. */
function delayAskedBy({ responseHeaders: headers = {}, responseBody = "" }: APICallError): number | undefined {
  const after = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1];
  const delays = [Number(headers["retry-after-ms"]), Number(after) * 1000, Date.parse(after ?? "") - Date.now()];
  return delays.find(Number.isFinite);
}

/** Throws what a failed call means, unless it is worth another attempt. Then it gives the provider's delay, if any. */
export function delayAfter(error: APICallError, endpoint: Endpoint, isLastAttempt: boolean): number | undefined {
  const { name, origin, keyVariable } = endpoint;
  const { statusCode: status, responseBody = "" } = error;
  const [body, said] = [responseBody.slice(0, 4000), safeExcerpt(error.message)];
  if (status === undefined) {
    if (isLastAttempt) throw judgeError("unreachable", `${origin} cannot be reached (${said})`);
    return undefined;
  }
  if (status < 300) throw new Unanswered(`the answer of ${origin} could not be read (${said})`);
  // Its own words are left out, since they may give a part of the key.
  if (status === 401 || WRONG_KEY.test(body))
    throw judgeError("key", `${origin} refused the API key (HTTP ${status}); check ${keyVariable}`);
  if (TAKES_NO_IMAGES.test(body))
    throw judgeError("no-images", `${name} takes no images; choose a vision model (${said})`);
  if (status === 404 || UNKNOWN_MODEL.test(body))
    throw judgeError(
      "unknown-model",
      `${origin} does not know the model ${name}; check its name and the address (${said})`,
    );
  if (status === 402 || NO_CREDIT.test(body))
    throw judgeError("credit", `the account at ${origin} has no credit (${said})`);
  if (!error.isRetryable) {
    if (REFUSED.test(body)) throw new Unanswered(`the model refused (${said})`);
    if (status === 413 || ABOUT_ONE_IMAGE.test(body)) throw new Unanswered(`an image was not taken (${said})`);
    throw judgeError("request", `${origin} refused the request with HTTP ${status} (${said})`);
  }
  const delay = delayAskedBy(error);
  if (!isLastAttempt && (delay ?? 0) <= LONGEST_DELAY_MS) return delay;
  if (status === 429) throw judgeError("rate-limit", `${origin} keeps limiting the rate; try again later (${said})`);
  throw new Unanswered(`${origin} keeps failing with HTTP ${status} (${said})`);
}
