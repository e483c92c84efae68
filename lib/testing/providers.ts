import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import sharp from "sharp";

// Stand-ins for the providers' HTTP APIs, written from their references. Each reads a request into one form, refuses
// what the real one documents that it refuses, and words its answers and errors as the real one does.

export const KEY = "sk-test-0123456789abcdef";
const MODEL = "seer-1";
const USAGE = { input: 100, output: 20 };
const MEGABYTE = 1e6;

function must(condition, message) {
  if (!condition) throw new Error(message);
}

/** OpenAI's strict mode: every key is required, and no other is allowed. */
function assertStrict(schema) {
  if (schema?.type === "object") {
    must(schema.additionalProperties === false, "'additionalProperties' is required to be supplied and to be false");
    must(
      Object.keys(schema.properties).every((key) => schema.required.includes(key)),
      "'required' must include every key",
    );
  }
  for (const inner of Object.values(schema ?? {})) if (typeof inner === "object") assertStrict(inner);
}

const openai = {
  base: "/v1",
  limits: { image: 20 * MEGABYTE, request: 50 * MEGABYTE },
  read({ url, headers }, { model, messages: [system, user], response_format: format, tools }) {
    must(url === "/v1/chat/completions" && format.type === "json_schema" && !tools, "not a structured chat completion");
    must(["system", "developer"].includes(system.role) && user.role === "user", "unexpected roles");
    assertStrict(format.json_schema.schema);
    const parts = user.content.map((part) => {
      if (part.type === "text") return part.text;
      const [, type, data] = /^data:(.+);base64,(.+)$/.exec(part.image_url.url);
      return { type, data };
    });
    return {
      key: headers.authorization?.replace("Bearer ", ""),
      model,
      system: system.content,
      parts,
      schema: format.json_schema.schema,
    };
  },
  answer: (content, end) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model: MODEL,
    choices: [
      {
        index: 0,
        message: {
          role: "assistant",
          content: end === "refused" ? null : content,
          refusal: end === "refused" ? "No." : null,
        },
        finish_reason: end === "cut" ? "length" : "stop",
      },
    ],
    usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output },
  }),
  error: (status, message, code = null) => [
    status,
    { error: { message, type: "invalid_request_error", param: null, code } },
  ],
  faults: {
    key: (key) => [401, `Incorrect API key provided: ${key}.`, "invalid_api_key"],
    model: (model) => [
      404,
      `The model \`${model}\` does not exist or you do not have access to it.`,
      "model_not_found",
    ],
    textOnly: () => [400, "Invalid content type. image_url is only supported by certain models."],
    limited: () => [429, "Rate limit reached for requests", "rate_limit_exceeded"],
  },
};

const anthropic = {
  base: "/v1",
  limits: { image: 5 * MEGABYTE, request: 32 * MEGABYTE },
  read({ url, headers }, { model, max_tokens: most, system, messages: [user], tools = [], output_config: config }) {
    must(
      url === "/v1/messages" && headers["anthropic-version"] && most > 0,
      "anthropic-version and max_tokens are required",
    );
    const parts = user.content.map(
      ({ text: words, source }) => words ?? { type: source.media_type, data: source.data },
    );
    const schema = config?.format?.schema ?? tools[0].input_schema;
    return { key: headers["x-api-key"], model, system: system[0].text, parts, schema, tool: tools[0]?.name };
  },
  answer: (content, end, { tool }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: MODEL,
    content:
      end === "refused"
        ? []
        : [
            tool && content.endsWith("}")
              ? { type: "tool_use", id: "toolu_1", name: tool, input: JSON.parse(content) }
              : { type: "text", text: content },
          ],
    stop_reason: { cut: "max_tokens", refused: "refusal" }[end] ?? (tool ? "tool_use" : "end_turn"),
    stop_sequence: null,
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  }),
  error: (status, message, type = "invalid_request_error") => [status, { type: "error", error: { type, message } }],
  faults: {
    key: () => [401, "invalid x-api-key", "authentication_error"],
    model: (model) => [404, `model: ${model}`, "not_found_error"],
    textOnly: () => [400, `'${MODEL}' does not support image input.`],
    limited: () => [429, "This request would exceed your rate limit", "rate_limit_error"],
  },
};

const google = {
  base: "/v1beta",
  limits: { image: 20 * MEGABYTE, request: 20 * MEGABYTE },
  read({ url, headers }, { systemInstruction, contents: [user], generationConfig: config }) {
    const model = /^\/v1beta\/models\/(.+):generateContent$/.exec(url)?.[1];
    must(model && config.responseMimeType === "application/json", "not a request for JSON");
    const parts = user.parts.map(
      ({ text: words, inlineData }) => words ?? { type: inlineData.mimeType, data: inlineData.data },
    );
    const schema = config.responseSchema ?? config.responseJsonSchema;
    return { key: headers["x-goog-api-key"], model, system: systemInstruction.parts[0].text, parts, schema };
  },
  answer: (content, end) => ({
    ...(end === "refused"
      ? { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }
      : {
          candidates: [
            {
              content: { role: "model", parts: [{ text: content }] },
              finishReason: end === "cut" ? "MAX_TOKENS" : "STOP",
            },
          ],
        }),
    usageMetadata: { promptTokenCount: USAGE.input, candidatesTokenCount: USAGE.output },
  }),
  error: (code, message, status = "INVALID_ARGUMENT", details = []) => [
    code,
    { error: { code, message, status, details } },
  ],
  faults: {
    key: () => [400, "API key not valid. Please pass a valid API key.", undefined, [{ reason: "API_KEY_INVALID" }]],
    model: (model) => [404, `models/${model} is not found for API version v1beta`, "NOT_FOUND"],
    textOnly: () => [400, `Image input modality is not enabled for models/${MODEL}`],
    limited: (seconds) => [
      429,
      "You exceeded your current quota",
      "RESOURCE_EXHAUSTED",
      [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` }],
    ],
  },
};

const APIS = { openai, anthropic, google, vllm: openai };
export const PROVIDERS = Object.keys(APIS);
const KEY_VARIABLES = { google: "GEMINI_API_KEY" };

async function imageIn({ type, data }, limits) {
  must(data.length <= limits.image, "image exceeds the maximum size");
  const image = sharp(Buffer.from(data, "base64"));
  const { format, width, height, exif } = await image.metadata();
  must(type === `image/${format}` && ["png", "jpeg", "webp"].includes(format), "unsupported image");
  must(Math.max(width, height) <= 8000, "image dimensions exceed the maximum");
  return { width, height, exif, brightness: Math.round((await image.stats()).channels[0].mean) };
}

export const CHECKS = [
  { check: "The picture is not black.", essential: true },
  { check: "The picture is very bright.", essential: false },
];

/** A scripted model: it prefers the brighter image, and the first of two that are nearly alike. */
function usualAnswer({ kind, images }) {
  if (kind === "split") return { checks: CHECKS };
  const [first, second] = images.slice(kind === "walk" ? -1 : -2).map(({ brightness }) => brightness);
  if (kind === "look") {
    const reason = `One has a brightness of ${first}, and the other of ${second}.`;
    return { reason, criteria: ["value and colour"], pick: second - first > 2 ? "2" : "1", confidence: "high" };
  }
  const box = { x: 0, y: 0, width: 0.5, height: 0.5 };
  const answers = [first > 15, first > 100].map((holds, at) => {
    return {
      number: at + 1,
      region: "the top left",
      box,
      answer: holds ? "yes" : "no",
      fix: holds ? "" : "Add light.",
      channel: "prompt",
    };
  });
  return { answers, prompt: "a bright grey square" };
}

/**
 * A provider on this machine; the caller closes it. For each valid request, `script` may give `{ answer }`, `{ text }`,
 * `{ end: "cut" | "refused" }`, `{ fault: "textOnly" | "limited", seconds }` or `{ status, message }`, or never resolve.
 */
export async function startProvider(provider, script = (_asked, _number) => undefined) {
  const api = APIS[provider];
  const requests = [];
  async function reply(request, raw) {
    const asked = { raw, at: performance.now() };
    const number = requests.push(asked);
    try {
      must(raw.length <= api.limits.request, "the request is too large");
      Object.assign(asked, api.read(request, JSON.parse(raw)));
      asked.kind = "pick" in asked.schema.properties ? "look" : "checks" in asked.schema.properties ? "split" : "walk";
      asked.images = await Promise.all(
        asked.parts.filter((part) => part.data).map((part) => imageIn(part, api.limits)),
      );
    } catch (error) {
      return api.error(400, error.message);
    }
    if (asked.key !== KEY) return api.error(...api.faults.key(asked.key));
    if (asked.model !== MODEL) return api.error(...api.faults.model(asked.model));
    const {
      answer = usualAnswer(asked),
      text: words,
      end,
      fault,
      seconds,
      status,
      message,
    } = (await script(asked, number)) ?? {};
    const headers = seconds === undefined || api === google ? {} : { "retry-after": `${seconds}` };
    if (fault || status) return [...api.error(...(fault ? api.faults[fault](seconds) : [status, message])), headers];
    return [200, api.answer(words ?? JSON.stringify(answer), end, asked)];
  }
  const server = createServer(async (request, response) => {
    const [status, body, headers] = await reply(request, await text(request).catch(() => ""));
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${api.base}`;
  const keyVariable = KEY_VARIABLES[provider] ?? `${provider.toUpperCase()}_API_KEY`;
  return {
    url,
    model: `${provider}/${MODEL}`,
    keyVariable,
    /** A developer's own Google key would be read first. */
    env: { GOOGLE_GENERATIVE_AI_API_KEY: "", GOOGLE_API_KEY: "", [keyVariable]: KEY },
    requests,
    looks: () => requests.filter(({ kind }) => kind === "look"),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
