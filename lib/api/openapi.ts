import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiRequestBodyObject,
} from "zod-openapi";
import manifest from "../../package.json" with { type: "json" };
import { API_ROOT } from "../contract/api-root.ts";
import type { Route } from "./route.ts";
import { errorSchema } from "./schemas/error.ts";

const PARAMETER = /:(\w+)/g;

const CALLERS: Record<Route["access"], string> = {
  anyone: "Needs no sign-in.",
  reviewer: "For a reviewer or a lead.",
  lead: "For a lead.",
};

/** `POST /tasks/:task/vote` is `postTasksByTaskVote`. */
function operationId({ method, path }: Route): string {
  return (
    method.toLowerCase() + path.replaceAll(":", "by/").replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase())
  );
}

function jsonBody(schema: z.ZodType): ZodOpenApiRequestBodyObject {
  // An empty body counts as `{}`.
  return { required: !schema.safeParse({}).success, content: { "application/json": { schema } } };
}

function fileBody(schemas: Record<string, z.ZodType>): ZodOpenApiRequestBodyObject {
  const content = Object.entries(schemas).map(([type, schema]) => [type, { schema }]);
  return { required: true, content: Object.fromEntries(content) };
}

function operationOf(route: Route): ZodOpenApiOperationObject {
  const { path, summary, access, query, body, accepts, response } = route;
  const parameters = [...path.matchAll(PARAMETER)].map(([, name]) => [name!, z.string()] as const);
  const content = typeof response === "string" ? { [response]: {} } : { "application/json": { schema: response } };
  const answer = route.redirects
    ? { 303: { description: "See the page that `Location` names", content } }
    : { 200: { description: "Success", content } };
  return {
    operationId: operationId(route),
    summary,
    description: CALLERS[access] + (route.forPipelines ? " A pipeline's token will do, under its folder." : ""),
    "x-access": access,
    ...(access === "anyone" && { security: [] }),
    requestParams: { path: z.object(Object.fromEntries(parameters)), ...(query && { query: query as z.ZodObject }) },
    ...(body && { requestBody: jsonBody(body) }),
    ...(accepts && { requestBody: fileBody(accepts) }),
    responses: { ...answer, default: { $ref: "#/components/responses/Error" } },
  };
}

export function openApiDocument(routes: readonly Route[]): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of routes) {
    const path = route.path.replace(PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Tiebreak", version: manifest.version, description: manifest.description },
      servers: [{ url: API_ROOT }],
      // The empty entry is a server without `--team`, where every caller is the lead.
      security: [{ token: [] }, {}],
      paths,
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer", description: "An API token. Needed only with `serve --team`." },
        },
        responses: {
          Error: { description: "A refusal or a failure", content: { "application/json": { schema: errorSchema } } },
        },
      },
    },
    {
      // A response may gain keys, which a generated client must not refuse.
      override: ({ jsonSchema, io }) => {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}
