import { once } from "node:events";
import { Agent, request, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { TestServer } from "../../lib/testing/serve.ts";

const PASSWORD = "a long password";

/** A signed-in person. It uses node:http, which leaves more of the machine to the server than fetch does. */
export class Member {
  readonly #agent = new Agent({ keepAlive: true });
  #cookie = "";

  private constructor(private readonly server: TestServer) {}

  /** `text` holds a one-time link. */
  static async join(server: TestServer, text: string, name: string): Promise<Member> {
    const member = new Member(server);
    const person = { name, email: `${name}@example.com`, password: PASSWORD };
    await member.call("POST", `/links/${/\/join\/([\w-]+)/.exec(text)?.[1]}`, person);
    return member;
  }

  static async signIn(server: TestServer, name: string): Promise<Member> {
    const member = new Member(server);
    await member.call("POST", "/session", { email: `${name}@example.com`, password: PASSWORD });
    return member;
  }

  /** The answer as it begins to arrive. */
  async send(method: string, path: string, body?: object): Promise<IncomingMessage> {
    const sent = request(this.server.url + path, { method, agent: this.#agent, headers: { cookie: this.#cookie } });
    const [response] = (await once(sent.end(body && JSON.stringify(body)), "response")) as [IncomingMessage];
    this.#cookie = response.headers["set-cookie"]?.[0]?.split(";")[0] ?? this.#cookie;
    return response;
  }

  async fetch(method: string, path: string, body?: object): Promise<Buffer> {
    const response = await this.send(method, path, body);
    const bytes = await buffer(response);
    if (response.statusCode !== 200) throw new Error(`${response.statusCode} ${bytes}`);
    return bytes;
  }

  async call<Answer>(method: string, route: string, body?: object): Promise<Answer> {
    return JSON.parse(String(await this.fetch(method, `/api/v1${route}`, body))) as Answer;
  }

  /** Holds an event stream, as an open page does, until the server ends it. */
  listen(): void {
    this.fetch("GET", "/api/v1/events").catch((error: unknown) => console.error(`An event stream broke: ${error}`));
  }
}
