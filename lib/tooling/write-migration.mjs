// Usage: node lib/tooling/write-migration.mjs NAME
// Writes the SQL that leads from the schema of the last migration to prisma/schema.prisma, without any download.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { forPostgres } from "./postgres-schema.mjs";
import { fail, root } from "./run.mjs";

const migrations = path.join(root, "prisma/migrations");
const migratedSchema = path.join(migrations, "migrated-schema.txt");

function loadEngine() {
  const file = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
  const compiled = new WebAssembly.Module(readFileSync(file));
  const instance = new WebAssembly.Instance(compiled, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
}

/** The engine insists on a connection, though comparing two schemas asks it nothing. */
function idleAdapter(provider) {
  const identity = { provider, adapterName: "idle" };
  const nothing = async () => 0;
  const connect = async () => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: nothing,
    executeScript: nothing,
    startTransaction: nothing,
    dispose: nothing,
  });
  return bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
}

async function sqlBetween(provider, before, after) {
  const side = (content) =>
    content ? { tag: "schemaDatamodel", files: [{ path: "schema", content }] } : { tag: "empty" };
  const engine = await bindings.SchemaEngine.new({ datamodels: [["schema", after]] }, () => {}, idleAdapter(provider));
  const filters = { externalTables: [], externalEnums: [] };
  const { stdout } = await engine.diff({ from: side(before), to: side(after), script: true, exitCode: null, filters });
  return stdout;
}

const [name] = process.argv.slice(2);
if (!name) fail("Name the migration: node lib/tooling/write-migration.mjs NAME");
loadEngine();
const schema = readFileSync(path.join(root, "prisma/schema.prisma"), "utf8");
const previous = existsSync(migratedSchema) ? readFileSync(migratedSchema, "utf8") : null;
if (schema === previous) fail("prisma/schema.prisma has not changed since the last migration.");
const number = String(readdirSync(path.join(migrations, "sqlite")).length + 1).padStart(3, "0");
const write = (dialect, sql) => writeFileSync(path.join(migrations, dialect, `${number}-${name}.sql`), sql);
write("sqlite", await sqlBetween("sqlite", previous, schema));
const postgres = await sqlBetween("postgres", previous && forPostgres(previous), forPostgres(schema));
// Tables go to the connection's own schema, and making another needs rights that the user may lack.
write("postgres", postgres.replace(/-- CreateSchema\n.*\n+/, ""));
writeFileSync(migratedSchema, schema);
