import { format, stripVTControlCharacters } from "node:util";
import { pino } from "pino";
import type { LogLevel } from "./levels.ts";
import { log, writeLogTo, type LogFields } from "./log.ts";
import { redactor } from "./redact.ts";

/** Lines are dropped while this much waits for a reader who has stopped reading. */
const MOST_UNREAD_BYTES = 4 * 1024 * 1024;
const LAST_LINES_MS = 2000;

/** For a person at a terminal. Values stay quoted, so that none can steer it. */
function asText(json: string): string {
  const { time, level, msg, stack, ...fields } = JSON.parse(json) as LogFields;
  const pairs = Object.entries(fields).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
  const text = `${time} ${level}: ${msg}${pairs.join("")}${stack ? `\n${stack}` : ""}`;
  return `${text.replace(/[^\P{Cc}\n]/gu, " ")}\n`;
}

function fromConsole(level: LogLevel): (...values: unknown[]) => void {
  return (...values) => {
    // An error's other properties may hold a whole request, headers and all.
    const words = values.map((value) => (value instanceof Error ? value.message : value));
    log[level](stripVTControlCharacters(format(...words)), {
      stack: values.find((value) => value instanceof Error)?.stack,
    });
  };
}

/**
 * Writes the log to standard error until the function that it gives is called. The console's warnings and errors join
 * it, since they come from Next and other libraries too, and from code that commands share with the server.
 */
export function startLog(level: LogLevel): () => void {
  const { stderr } = process;
  const redact = redactor(process.env);
  const logger = pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    { write: (line) => void stderr.write(stderr.isTTY ? asText(line) : line) },
  );
  // A log that nobody reads any more, or that has no room, must not end the server.
  stderr.on("error", () => undefined);
  writeLogTo((at, message, fields) => {
    if (!logger.isLevelEnabled(at) || stderr.writableLength > MOST_UNREAD_BYTES) return;
    for (const [name, value] of Object.entries(fields))
      if (typeof value === "string") fields[name] = redact(value, name);
    logger[at](fields, redact(message));
  });
  const { warn, error } = console;
  Object.assign(console, { warn: fromConsole("warn"), error: fromConsole("error") });
  return () => {
    Object.assign(console, { warn, error });
    writeLogTo(undefined);
    // Lines that are never read would keep the process alive.
    if (stderr.writableLength > 0) setTimeout(() => process.exit(), LAST_LINES_MS).unref();
  };
}
