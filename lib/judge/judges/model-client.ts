import {
  AISDKError,
  APICallError,
  extractJsonMiddleware,
  generateText,
  Output,
  wrapLanguageModel,
  type FinishReason,
  type UserContent,
} from "ai";
import type * as z from "zod";
import { errorMessage } from "../../contract/error.ts";
import type { Tokens } from "../../contract/rows.ts";
import { jsonIn } from "../../folder/disk/line-reader.ts";
import { judgeError, timedOut, Unanswered, type Call } from "../judge.ts";
import { delayAfter } from "./failures.ts";
import type { Endpoint } from "./providers.ts";
import { safeExcerpt, withoutSecrets } from "./secrets.ts";

// The library would print its warnings among a command's JSON.
globalThis.AI_SDK_LOG_WARNINGS = false;

const ATTEMPTS = 6;
const FIRST_DELAY_MS = 1000;
/** An answer needs a few hundred, but a model that reasons spends these on its thoughts too. */
const MOST_OUTPUT_TOKENS = 8192;

const UNFINISHED: Partial<Record<FinishReason, string>> = {
  length: "the answer was cut off",
  "content-filter": "the model refused",
  error: "the provider broke the answer off",
};

/** One fresh call. It offers no tool, so nothing that the model reads can do more than change its answer. */
interface Asking<Answer> {
  system: string;
  content: UserContent;
  /** What the provider is told to enforce. */
  shape: z.ZodType;
  /** How the answer is read, since not every server does enforce it. */
  reader: z.ZodType<Answer>;
}

interface Reply {
  text: string;
  finishReason: FinishReason;
  tokens: Tokens;
}

/** Asks one model. It retries by itself: the library's own retries ignore Google's delays, and any over a minute. */
export class ModelClient {
  /** Until then, an address that cannot be reached is taken to be wrong. */
  #hasBeenReached = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly timeout: number,
  ) {}

  async ask<Answer>(asking: Asking<Answer>, call: Call): Promise<{ answer: Answer; tokens: Tokens }> {
    const { text, finishReason, tokens } = await this.#sendUntilAnswered(asking, call);
    call.spend(tokens);
    if (UNFINISHED[finishReason]) throw new Unanswered(UNFINISHED[finishReason]);
    if (!text.trim()) throw new Unanswered("the model refused, or said nothing");
    const { data: answer } = asking.reader.safeParse(jsonIn(withoutSecrets(text)));
    if (answer === undefined) throw new Unanswered(`the answer could not be read: ${safeExcerpt(text)}`);
    return { answer, tokens };
  }

  async #sendUntilAnswered(asking: Asking<unknown>, call: Call): Promise<Reply> {
    for (let attempt = 1, delay = 0; ; attempt++) {
      await call.pause(delay);
      const late = AbortSignal.timeout(Math.ceil(this.timeout * 1000));
      try {
        const reply = await this.#send(asking, AbortSignal.any([call.signal, late]));
        this.#hasBeenReached = true;
        return reply;
      } catch (error) {
        call.signal.throwIfAborted();
        if (late.aborted) throw timedOut(this.timeout);
        if (!APICallError.isInstance(error)) throw this.#explain(error);
        this.#hasBeenReached ||= error.statusCode !== undefined;
        const isLast = attempt === ATTEMPTS || !this.#hasBeenReached;
        delay = delayAfter(error, this.endpoint, isLast) ?? FIRST_DELAY_MS * 2 ** (attempt - 1);
      }
    }
  }

  async #send({ system, content, shape }: Asking<unknown>, abortSignal: AbortSignal): Promise<Reply> {
    const { text, finishReason, usage } = await generateText({
      model: wrapLanguageModel({ model: await this.endpoint.connect(), middleware: extractJsonMiddleware() }),
      system,
      messages: [{ role: "user", content }],
      // It asks for the shape and hands back the text, so that a bad answer still says why it ended and what it cost.
      output: { ...Output.text(), responseFormat: Output.object({ schema: shape }).responseFormat },
      maxOutputTokens: MOST_OUTPUT_TOKENS,
      maxRetries: 0,
      abortSignal,
    });
    return { text, finishReason, tokens: { input: usage.inputTokens ?? 0, output: usage.outputTokens ?? 0 } };
  }

  #explain(error: unknown): Error {
    const said = safeExcerpt(errorMessage(error));
    if (AISDKError.isInstance(error) || this.#hasBeenReached)
      return new Unanswered(`the answer could not be read (${said})`);
    return judgeError("request", `${this.endpoint.name} could not be asked (${said})`);
  }
}
