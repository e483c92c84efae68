const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;

/**
 * Parses JSON as Python writes it. A whole number that JavaScript would round, such as a 64-bit seed, becomes its
 * digits as a text, and `NaN` and `Infinity` become null.
 */
export function parseKeepingLongNumbers(json: string): unknown {
  return JSON.parse(
    json.replace(TOKEN, (token) => {
      if (/^-?[NI]/.test(token)) return "null";
      return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
    }),
  );
}
