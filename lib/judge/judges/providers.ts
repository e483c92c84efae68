import type { wrapLanguageModel } from "ai";
import { invalidJudge } from "../judge.ts";

type Model = Parameters<typeof wrapLanguageModel>[0]["model"];

interface Connection {
  baseURL: string;
  apiKey?: string;
}

interface Provider {
  address?: string;
  /** The usual variables; without any, NAME_API_KEY is read if it is set. */
  keys?: string[];
  connect?: (id: string, connection: Connection) => Promise<Model>;
}

/** Each library is loaded only for its own models. */
const PROVIDERS = new Map<string, Provider>(
  Object.entries({
    anthropic: {
      address: "https://api.anthropic.com/v1",
      keys: ["ANTHROPIC_API_KEY"],
      connect: async (id, connection) => (await import("@ai-sdk/anthropic")).createAnthropic(connection)(id),
    },
    openai: {
      address: "https://api.openai.com/v1",
      keys: ["OPENAI_API_KEY"],
      // Chat completions, since other servers copy that route and not always the newer one.
      connect: async (id, connection) => (await import("@ai-sdk/openai")).createOpenAI(connection).chat(id),
    },
    google: {
      address: "https://generativelanguage.googleapis.com/v1beta",
      keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
      connect: async (id, connection) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection)(id),
    },
    openrouter: { address: "https://openrouter.ai/api/v1", keys: ["OPENROUTER_API_KEY"] },
    ollama: { address: "http://localhost:11434/v1" },
  } satisfies Record<string, Provider>),
);

/** A model, and how it is reached. Nothing here but `connect` knows the key. */
export interface Endpoint {
  /** PROVIDER/MODEL. */
  name: string;
  origin: string;
  keyVariable: string;
  lacksKey: boolean;
  connect(): Promise<Model>;
}

/** The message leaves the address out, since it may hold a secret. */
function originOf(address: string): string {
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.origin;
  throw invalidJudge("the model's address must begin with http:// or https://, and hold no name or password");
}

async function connectCompatible(id: string, connection: Connection): Promise<Model> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...connection, name: "compatible", supportsStructuredOutputs: true })(id);
}

/** Any other provider is taken for an OpenAI-compatible server, and gets no key but its own. */
export function endpointOf(model: string, baseUrl?: string): Endpoint {
  const [, typed, id] = /^([\w.-]+)\/(.+)$/.exec(model.trim()) ?? [];
  if (!typed || !id)
    throw invalidJudge(`name the model as PROVIDER/MODEL, such as openai/gpt-4.1, and not as "${model}"`);
  const providerName = typed.toLowerCase();
  const provider = PROVIDERS.get(providerName) ?? {};
  const prefix = providerName.toUpperCase().replace(/\W/g, "_");
  const given = baseUrl ?? (process.env[`${prefix}_BASE_URL`] || undefined);
  const baseURL = given ?? provider.address;
  if (!baseURL) {
    const known = [...PROVIDERS.keys()].join(", ");
    throw invalidJudge(
      `the provider "${typed}" is none of ${known}; give its address with --base-url or ${prefix}_BASE_URL`,
    );
  }
  const variables = provider.keys ?? [`${prefix}_API_KEY`];
  const keyVariable = variables.find((name) => process.env[name]?.trim()) ?? variables[0]!;
  const apiKey = process.env[keyVariable]?.trim() || undefined;
  const isKeylessServer = providerName === "openai" && given !== undefined && !apiKey;
  const connect = (!isKeylessServer && provider.connect) || connectCompatible;
  return {
    name: `${providerName}/${id}`,
    origin: originOf(baseURL),
    keyVariable,
    lacksKey: provider.keys !== undefined && !apiKey && !isKeylessServer,
    connect: () => connect(id, { baseURL, apiKey }),
  };
}
