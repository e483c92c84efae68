/**
 * There is one schema, written for SQLite.
 * @param {string} schema
 * @returns {string}
 */
export function forPostgres(schema) {
  return schema
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace("generated/sqlite", "generated/postgres");
}
