export type Api = (request: Request) => Promise<Response>;

// Next bundles its own copy of whatever a page imports, so the server's one API is handed over through a global.
const shared = globalThis as { tiebreakApi?: Api };

export function mountApi(api: Api): void {
  shared.tiebreakApi = api;
}

export async function callApi(request: Request): Promise<Response> {
  const error = { code: "not-served", message: "start the app with `tiebreak serve`" };
  return shared.tiebreakApi?.(request) ?? Response.json({ error }, { status: 503 });
}
