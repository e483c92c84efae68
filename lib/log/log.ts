import { AsyncLocalStorage } from "node:async_hooks";
import type { LogLevel } from "./levels.ts";

/** Flat, so that no request, row or options object gets into the log whole. */
export type LogFields = Record<string, string | number | boolean | null | undefined>;

type LogWriter = (level: LogLevel, message: string, fields: LogFields) => void;

/** What is known of the request under way. Each line that is logged for it carries all of this. */
export interface RequestNote {
  requestId: string;
  address?: string;
  forwardedFor?: string;
  /** The API route's pattern, such as `/api/v1/tasks/:task/vote`. */
  route?: string;
  user?: string;
  /** Of the error that it was answered with. */
  code?: string;
  /** Why the disk or the database failed it. */
  cause?: string;
}

const requests = new AsyncLocalStorage<RequestNote>();
let writer: LogWriter | undefined;

function at(level: LogLevel): (message: string, fields?: LogFields) => void {
  return (message, fields) => writer?.(level, message, { ...requests.getStore(), ...fields });
}

/** The server's log. A message is a fixed phrase, such as "sign-in failed". Outside a server it writes nothing. */
export const log = { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };

export function writeLogTo(next: LogWriter | undefined): void {
  writer = next;
}

export function duringRequest(note: RequestNote, job: () => void): void {
  requests.run(note, job);
}

export function noteOnRequest(known: Partial<RequestNote>): void {
  Object.assign(requests.getStore() ?? {}, known);
}
