import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { SignInGuard } from "@/components/shell/sign-in-guard";
import { THEME_COOKIE } from "@/components/shell/theme";
import type { Me } from "@/lib/api/client/accounts";
import { callApi } from "@/lib/api/mount";
import { API_ROOT } from "@/lib/contract/api-root";
import "./globals.css";

// Each response carries its own script nonce, so no page can be rendered ahead of time.
export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Tiebreak", template: "%s · Tiebreak" }, icons: "/icon.svg" };

/** Asked on the server, so that the first paint is already the right one for the person's role. */
async function whoAsks(): Promise<Me> {
  const cookie = (await headers()).get("cookie") ?? "";
  const response = await callApi(new Request(`http://localhost${API_ROOT}/me`, { headers: { cookie } }));
  if (!response.ok) throw new Error(`Could not tell who is signed in: ${await response.text()}`);
  return (await response.json()) as Me;
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  return (
    <html lang="en" data-theme={theme} className={GeistSans.variable}>
      <body>
        <SignInGuard me={await whoAsks()}>
          <div className="isolate">{children}</div>
        </SignInGuard>
      </body>
    </html>
  );
}
