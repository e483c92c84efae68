import { json } from "../responses.ts";
import { route, type Route } from "../route.ts";

/** `routes` gives the list that this route is itself part of. */
export function openApiRoute(routes: () => readonly Route[]): Route {
  let document: object | undefined;
  return route({
    method: "GET",
    path: "/openapi.json",
    summary: "This API, as an OpenAPI 3.1 document",
    access: "anyone",
    response: "application/json",
    handle: async () => json((document ??= (await import("../openapi.ts")).openApiDocument(routes()))),
  });
}
