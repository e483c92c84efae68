import { readFile, stat } from "node:fs/promises";
import { LIMITS } from "../../contract/limits.ts";
import { NO_MAJORITY } from "../../contract/no-majority.ts";
import { PERSON } from "../../ranking/rulings.ts";
import { invalidJudge, type Judge } from "../judge.ts";
import { commandJudge } from "./command-judge.ts";

/** A model on a laptop may well take a minute or two. */
const DEFAULT_TIMEOUT_S = 180;

/** These come from a command line, and never from a request. */
export interface JudgeChoice {
  model?: string;
  baseUrl?: string;
  /** A file. */
  prompt?: string;
  command?: string;
  name?: string;
  /** In seconds, for each call. */
  timeout?: number;
}

/** Line ends are evened out, since the text gives the prompt its version. */
async function readPrompt(file: string): Promise<string> {
  const stats = await stat(file).catch(() => null);
  if (!stats || stats.isDirectory()) throw invalidJudge(`the prompt ${file} is not a file`);
  if (stats.size > LIMITS.bytesPerPrompt)
    throw invalidJudge(`the prompt ${file} is over ${LIMITS.bytesPerPrompt} bytes`);
  const text = new TextDecoder()
    .decode(await readFile(file))
    .replace(/\r\n?/g, "\n")
    .trim();
  if (/[\0\uFFFD]/.test(text)) throw invalidJudge(`the prompt ${file} is not UTF-8 text; save it as UTF-8`);
  if (!text) throw invalidJudge(`the prompt ${file} is empty`);
  return text;
}

export async function chooseJudge(choice: JudgeChoice): Promise<Judge> {
  const { model = "", baseUrl, command, timeout = DEFAULT_TIMEOUT_S } = choice;
  const prompt = choice.prompt === undefined ? undefined : await readPrompt(choice.prompt);
  const judge = command
    ? commandJudge(command, timeout)
    : (await import("./model-judge.ts")).modelJudge(model, { baseUrl, prompt, timeout });
  const name = choice.name?.trim() ?? judge.name;
  if (!name || name.startsWith(PERSON) || name === NO_MAJORITY)
    throw invalidJudge(`a judge cannot be called "${name}"`);
  return { ...judge, name };
}
