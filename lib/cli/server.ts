import type * as z from "zod";
import { API_ROOT } from "../contract/api-root.ts";
import { errorMessage, TiebreakError } from "../contract/error.ts";
import { isObject, textIn } from "../contract/verdict.ts";

const BATCH_PATH = /^(.*?)(?:\/api\/v1)?\/batches\/([\w-]+)/;

export function isAddress(place: string): boolean {
  return /^https?:\/\//i.test(place);
}

function wrongAddress(address: string, whose: string, example: string): TiebreakError {
  return new TiebreakError(
    "invalid",
    "invalid",
    `${address} is not ${whose} address, such as http://127.0.0.1:4180${example}`,
  );
}

/** A Tiebreak server, as commands reach it. */
export class Server {
  private constructor(
    private readonly base: string,
    private readonly token: string | undefined,
  ) {}

  /** Takes the address of the server, of its API or of one of its batches. */
  static at(address: string, token?: string): Server {
    const url = isAddress(address) && URL.parse(address);
    if (!url) throw wrongAddress(address, "a server's", "");
    const base = BATCH_PATH.exec(url.pathname)?.[1] ?? url.pathname.replace(/(\/api\/v1)?\/*$/, "");
    return new Server(url.origin + base, token?.trim());
  }

  /** Takes the address of any of a batch's pages, or of its API. */
  static ofBatch(address: string, token?: string): { server: Server; id: string } {
    const id = isAddress(address) && BATCH_PATH.exec(URL.parse(address)?.pathname ?? "")?.[2];
    if (!id) throw wrongAddress(address, "a batch's", "/batches/ID");
    return { server: Server.at(address, token), id };
  }

  pageOf(id: string): string {
    return `${this.base}/batches/${id}`;
  }

  /** A refusal is thrown, as `unavailable` if the same request may succeed later. */
  async send(route: string, init: RequestInit = {}): Promise<Buffer> {
    const url = this.base + API_ROOT + route;
    const headers = { ...init.headers, ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    const unreachable = (error: Error): never => {
      throw new TiebreakError(
        "unavailable",
        "unreachable",
        `${url} cannot be reached (${errorMessage(error.cause ?? error)})`,
      );
    };
    const response = await fetch(url, { ...init, headers }).catch(unreachable);
    const bytes = Buffer.from(await response.arrayBuffer().catch(unreachable));
    if (!response.ok) throw refusal(response.status, bytes);
    return bytes;
  }

  async ask<Answer>(schema: z.ZodType<Answer>, route: string, init?: RequestInit): Promise<Answer> {
    const bytes = await this.send(route, init);
    const answer = schema.safeParse(jsonIn(bytes));
    if (!answer.success) throw refusal(200, bytes);
    return answer.data;
  }

  post<Answer>(schema: z.ZodType<Answer>, route: string, body: object): Promise<Answer> {
    return this.ask(schema, route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
  }
}

function jsonIn(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return null;
  }
}

function refusal(status: number, bytes: Buffer): TiebreakError {
  const body = jsonIn(bytes);
  const error = isObject(body) && isObject(body.error) ? body.error : {};
  const said = textIn(error.message, "that is no answer of Tiebreak's");
  const hint = status === 401 ? "; give a lead's token with --token or TIEBREAK_TOKEN" : "";
  const kind = status === 422 ? "unreadable" : status >= 500 || status === 429 ? "unavailable" : "invalid";
  return new TiebreakError(kind, "refused", `the server answered ${status}: ${said}${hint}`);
}
