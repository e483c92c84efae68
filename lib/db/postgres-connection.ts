import pg from "pg";
import { errorCode, errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";

/** A server that is stopped inside a transaction would keep its locks from the others for as long as it is stopped. */
const LONGEST_IDLE_TRANSACTION = "4s";

/** The key of an advisory lock that every server shares for as long as it runs. */
export const SERVING_LOCK = "hashtextextended('serving ' || current_schema(), 0)";
export const TRY_SERVING_LOCK = `SELECT pg_try_advisory_xact_lock(${SERVING_LOCK}) AS "isFree"`;

/** What the driver reads from a URL's query, and `schema`. */
const PARAMETERS =
  /^(schema|host|port|user|password|options|ssl(mode|cert|key|rootcert|negotiation)?|uselibpqcompat|(fallback_)?application_name|client_encoding|(statement|query|lock|idle_in_transaction_session)_timeout)$/;

/** By a failure's code and message. */
const REMEDIES: [RegExp, string][] = [
  [
    /ALTNAME/,
    "use the host name that is in the server's certificate, or sslmode=no-verify to encrypt without that check",
  ],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    "add sslrootcert=FILE to DATABASE_URL, naming the certificate that signed the server's, or use sslmode=no-verify to encrypt without that check",
  ],
  [/does not support SSL/, "switch TLS on in PostgreSQL, or take sslmode out of DATABASE_URL"],
  [/^28000 .*(no encryption|SSL off)/, "add sslmode=verify-full to DATABASE_URL, or allow this machine in pg_hba.conf"],
  [
    /^28|password must be/,
    "check the user and the password in DATABASE_URL, where a character such as @ is written %40",
  ],
  [/^3D000/, "make the database first, with createdb"],
  [/^(42501|3F000)/, "make the user the owner of the database, or of the schema that ?schema= names"],
  [/^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)/, "check the host and the port in DATABASE_URL, and that PostgreSQL runs"],
];

/** `URL` refuses some addresses that the driver takes, such as one with a user and no host. */
function parametersOf(url: string): URLSearchParams {
  return new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
}

export function ignoredParameters(url: string): string[] {
  return [...parametersOf(url).keys()].filter((name) => !PARAMETERS.test(name));
}

/** The schema that the URL names, as Prisma's URLs do. */
export function namedSchema(url: string): string | null {
  const schema = parametersOf(url).get("schema");
  if (schema === null || /^[\w-]{1,63}$/.test(schema)) return schema;
  throw new TiebreakError("invalid", "database", "schema= in DATABASE_URL takes up to 63 letters, digits, _ and -");
}

/** With `SET`, since a pooler refuses a start-up parameter that it does not know. */
export async function prepareSession(client: pg.ClientBase, url: string): Promise<void> {
  // A lost connection fails its next query. Without a listener it would end the process.
  client.on("error", () => undefined);
  await client.query(`SET idle_in_transaction_session_timeout = '${LONGEST_IDLE_TRANSACTION}'`);
  const schema = namedSchema(url);
  if (!schema) return;
  // Release 0.1 ignored the parameter, so its tables are in `public`. They stay in use until the schema is made.
  await client.query(
    `SELECT set_config('search_path', $1, false)
     WHERE to_regnamespace($1) IS NOT NULL OR to_regclass('public."DirtyQuestion"') IS NULL`,
    [pg.escapeIdentifier(schema)],
  );
}

export function connectionTo(url: string): pg.PoolConfig {
  return {
    // The driver takes these modes for verify-full, but says that its next release will check less.
    connectionString: parametersOf(url).has("uselibpqcompat")
      ? url
      : url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, "verify-full"),
    application_name: "tiebreak",
    connectionTimeoutMillis: 20_000,
    keepAlive: true,
    onConnect: (client) => prepareSession(client, url),
  };
}

/** The URL is not repeated, since it may hold a password. */
function explained(error: unknown): TiebreakError {
  if (isTiebreakError(error)) return error;
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const remedy = REMEDIES.find(([sign]) => sign.test(`${errorCode(cause)} ${errorMessage(cause)}`))?.[1];
  const message = `cannot use the PostgreSQL database: ${errorMessage(cause)}${remedy ? `; ${remedy}` : ""}`;
  return new TiebreakError("unavailable", "database", message);
}

/** Runs a job on a connection of its own. A failure names its remedy, where one is known. */
export async function withClient<Result>(url: string, job: (client: pg.Client) => Promise<Result>): Promise<Result> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client(connectionTo(url));
    await client.connect();
    await prepareSession(client, url);
    return await job(client);
  } catch (error) {
    throw explained(error);
  } finally {
    await client?.end();
  }
}
