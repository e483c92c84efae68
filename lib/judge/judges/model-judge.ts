import type { ImagePart, TextPart } from "ai";
import { sha256 } from "../../contract/digest.ts";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { pictureForModel } from "../../images/for-model.ts";
import { checksSchema, lookSchema, walkSchema } from "../answers.ts";
import { judgeError, Unanswered, type Briefing, type Judge } from "../judge.ts";
import { ModelClient } from "./model-client.ts";
import * as prompts from "./prompts.ts";
import { endpointOf } from "./providers.ts";

// At these sizes even pure noise stays under Anthropic's 5 MB for an image, and Google's 20 MB for a request.
const IMAGE_SIDE = 1280;
const REFERENCE_SIDE = 768;

type Part = TextPart | ImagePart;

interface ModelOptions {
  baseUrl?: string;
  /** The text that replaces the built-in prompt for looks. */
  prompt?: string;
  timeout: number;
}

function said(text: string): TextPart {
  return { type: "text", text };
}

async function shown(label: string, file: string, side: number): Promise<Part[]> {
  try {
    const { data, mediaType } = await pictureForModel(file, side);
    return [said(`${label}:`), { type: "image", image: data, mediaType }];
  } catch (error) {
    throw isTiebreakError(error) ? new Unanswered(`${label}: ${errorMessage(error)}`) : error;
  }
}

/** As a JSON string, so that no brief can end its own quotation. */
function briefPart(brief: string): TextPart {
  return said(brief ? `The brief: ${JSON.stringify(brief)}` : "There is no brief.");
}

async function briefingParts({ brief, request, references }: Briefing): Promise<Part[]> {
  const pictures = references
    .slice(0, LIMITS.referencesJudged)
    .map(({ path, label }, at) =>
      shown(`Reference ${at + 1}${label && ` (${JSON.stringify(label)})`}`, path, REFERENCE_SIDE),
    );
  return [
    briefPart(brief),
    ...(request
      ? [said(`After an earlier round, these changes were added to the brief: ${JSON.stringify(request)}`)]
      : []),
    ...(await Promise.all(pictures)).flat(),
  ];
}

export function modelJudge(model: string, { baseUrl, prompt, timeout }: ModelOptions): Judge {
  const endpoint = endpointOf(model, baseUrl);
  const client = new ModelClient(endpoint, timeout);
  return {
    name: endpoint.name,
    promptVersion: prompt ? `custom-${sha256(prompt).slice(0, 8)}` : prompts.PROMPT_VERSION,
    assertReady() {
      if (endpoint.lacksKey) throw judgeError("key", `${endpoint.name} needs an API key; set ${endpoint.keyVariable}`);
    },
    async look(briefing, images, call) {
      const parts = [briefingParts(briefing), ...images.map((file, at) => shown(`Image ${at + 1}`, file, IMAGE_SIDE))];
      const content = [...(await Promise.all(parts)).flat(), said(prompts.COMPARE_FORM)];
      const asking = { system: prompt ?? prompts.COMPARE, content, shape: prompts.COMPARE_SHAPE, reader: lookSchema };
      const { answer, tokens } = await client.ask(asking, call);
      return { ...answer, tokens };
    },
    checker: {
      async split(brief, call) {
        const content = [briefPart(brief), said(prompts.SPLIT_FORM)];
        const asking = { system: prompts.SPLIT, content, shape: prompts.SPLIT_SHAPE, reader: checksSchema };
        return (await client.ask(asking, call)).answer;
      },
      async walk(briefing, checks, image, call) {
        const content = [
          ...(await briefingParts(briefing)),
          ...(await shown("The image to inspect", image, IMAGE_SIDE)),
          said(["The checks:", ...checks.map(({ check }, at) => `${at + 1}. ${JSON.stringify(check)}`)].join("\n")),
          said(prompts.WALK_FORM),
        ];
        const asking = { system: prompts.WALK, content, shape: prompts.WALK_SHAPE, reader: walkSchema };
        return (await client.ask(asking, call)).answer;
      },
    },
  };
}
