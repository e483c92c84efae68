import { html, Markup, type Content } from "./html.ts";
import { STYLE } from "./style.ts";

/** Should any text ever get through as markup, it can still run and load nothing. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** One HTML file with no script, which loads nothing. */
export function reportPage(
  name: string,
  { header, main, footer }: Record<"header" | "main" | "footer", Content>,
): string {
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${name} · Tiebreak report</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <p class="muted">Tiebreak report</p>
          <h1><bdi>${name}</bdi></h1>
          ${header}
        </header>
        <main>${main}</main>
        <footer class="muted">${footer}</footer>
      </body>
    </html>`;
  return `${page.text}\n`;
}
