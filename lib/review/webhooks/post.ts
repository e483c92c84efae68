import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Webhook } from "standardwebhooks";
import { errorCode, errorMessage } from "../../contract/error.ts";
import { assertNotPrivate, publicLookup } from "./address-guard.ts";

/** The least that Standard Webhooks recommends. */
export const TIMEOUT_MS = 15_000;

interface Message {
  url: string;
  secret: string;
  id: string;
  body: string;
}

interface Attempt {
  arrived: boolean;
  answer: string;
}

async function statusOf({ url, secret, id, body }: Message, isGuarded: boolean, signal: AbortSignal): Promise<number> {
  const [address, now] = [new URL(url), new Date()];
  if (isGuarded) assertNotPrivate(address);
  const headers = {
    "content-type": "application/json",
    "user-agent": "Tiebreak",
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  // No pooled connection, since each must pass the guard. Unlike `fetch`, this follows no redirect.
  const options = { method: "POST", headers, signal, agent: false, lookup: isGuarded ? publicLookup : undefined };
  const request = (address.protocol === "https:" ? https : http).request(address, options);
  request.on("error", () => undefined).end(body);
  try {
    const [response] = (await once(request, "response", { signal })) as [IncomingMessage];
    return response.statusCode ?? 0;
  } finally {
    request.destroy();
  }
}

/** Sends one signed message. It never fails, and reads nothing of the answer but its status. */
export async function post(message: Message, isGuarded: boolean, stopped: AbortSignal): Promise<Attempt> {
  const late = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const status = await statusOf(message, isGuarded, AbortSignal.any([stopped, late]));
    const redirect = status >= 300 && status < 400 ? ", a redirect, which is not followed" : "";
    return { arrived: status >= 200 && status < 300, answer: `${status}${redirect}` };
  } catch (error) {
    const cause = errorMessage(error) || (errorCode(error) ?? "no connection");
    return { arrived: false, answer: late.aborted ? `no answer within ${TIMEOUT_MS / 1000} seconds` : cause };
  }
}
