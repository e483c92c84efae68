import { headers } from "next/headers";
import type { ReactNode } from "react";
import { API_ROOT } from "@/lib/contract/api-root";

/** It runs before the page's scripts have loaded. The room then gets the same task, and finds its images on their way. */
const SCRIPT = `{
  const { path, body } = document.currentScript.dataset;
  fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body })
    .then((response) => response.json())
    .then(({ task }) => task?.images.forEach(({ url }) => (new Image().src = url + "?size=original")))
    .catch(() => undefined);
}`;

/** Starts fetching the first images of a room that is opened by its address. `path` is the route that deals. */
export async function HeadStart({ path, body = {} }: { path: string; body?: object }): Promise<ReactNode> {
  const nonce = /'nonce-([^']+)'/.exec((await headers()).get("content-security-policy") ?? "")?.[1];
  return (
    <script
      nonce={nonce}
      data-path={API_ROOT + path}
      data-body={JSON.stringify(body)}
      dangerouslySetInnerHTML={{ __html: SCRIPT }}
    />
  );
}
