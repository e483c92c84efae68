"use client";

import clsx from "clsx";
import { CircleUser, SunMoon } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { buttonClass, LinkButton } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { ForReviewer } from "./for-reviewer";
import { Logo } from "./logo";
import { useMe } from "./me";
import { isFor, SECTIONS } from "./sections";
import { switchTheme } from "./theme";
import { WaitingBell } from "./waiting";

const COLUMN = "mx-auto w-full max-w-6xl px-4 sm:px-6";
/** On a phone, more links than this get a row of their own. */
const BESIDE_LOGO = 3;

/** The top bar and the page's column. Every screen but the review room sits in it. */
export function AppShell({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const me = useMe();
  const sections = SECTIONS.filter((section) => isFor(section, me));
  const current = pathname === "/account" ? undefined : SECTIONS.findLast(({ path }) => pathname.startsWith(path));
  return (
    <>
      <header className="border-b bg-surface">
        <a href="#content" className={buttonClass({ className: "absolute -top-20 left-2 z-10 focus:top-2" })}>
          Skip to content
        </a>
        <div className={`${COLUMN} flex flex-wrap items-center gap-x-3 sm:gap-x-5`}>
          <Link href="/" prefetch={false} className="flex items-center gap-2 rounded-sm font-semibold tracking-tight">
            <Logo />
            <span className="max-sm:sr-only">Tiebreak</span>
          </Link>
          <nav
            aria-label="Main"
            className={clsx(
              "flex min-w-0 flex-1 overflow-x-auto p-1 sm:gap-1",
              sections.length > BESIDE_LOGO &&
                "max-sm:order-last max-sm:-mx-3 max-sm:basis-full max-sm:pt-0 max-sm:pb-2",
            )}
          >
            {sections.map((section) => (
              <Link
                key={section.path}
                href={section.path}
                prefetch={false}
                aria-current={section === current ? "true" : undefined}
                className={buttonClass({
                  variant: "ghost",
                  size: "sm",
                  className: "aria-[current]:bg-subtle aria-[current]:text-ink",
                })}
              >
                {section.label}
              </Link>
            ))}
          </nav>
          <div className="ml-auto flex h-12 items-center gap-1">
            <WaitingBell />
            <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
            {me.team && (
              <LinkButton
                href="/account"
                variant="ghost"
                aria-label={`Your account: ${me.user?.name}`}
                className="max-sm:px-2"
              >
                <CircleUser />
                <span className="max-w-32 truncate max-sm:hidden">{me.user?.name}</span>
              </LinkButton>
            )}
          </div>
        </div>
      </header>
      <main id="content" className={`${COLUMN} pt-6 pb-16 sm:pt-8`}>
        {me.user?.role === "lead" ? children : <ForReviewer>{children}</ForReviewer>}
      </main>
    </>
  );
}
