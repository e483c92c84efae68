import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-transparent bg-ink text-surface hover:bg-ink/85",
  secondary:
    "border-line-strong bg-surface text-ink shadow-card hover:bg-subtle aria-pressed:border-ink aria-pressed:bg-pressed",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink aria-pressed:bg-pressed aria-pressed:text-ink",
  danger: "border-line-strong bg-surface text-bad shadow-card hover:bg-bad-soft",
};

const SIZES = {
  sm: "h-7 gap-1.5 px-2 text-sm",
  md: "h-8 gap-1.5 px-3 text-sm",
  lg: "h-10 gap-2 px-3.5 text-base",
  icon: "size-8",
};

interface ButtonStyle {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

export function buttonClass({ variant = "secondary", size = "md", className }: ButtonStyle): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center rounded-md border font-medium whitespace-nowrap select-none",
    "disabled:pointer-events-none disabled:opacity-45 pointer-coarse:min-h-10 pointer-coarse:min-w-10",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export function Button({ variant, size, className, ...rest }: ButtonStyle & ComponentProps<"button">): ReactNode {
  return <button type="button" className={buttonClass({ variant, size, className })} {...rest} />;
}

export function LinkButton({
  variant,
  size,
  className,
  ...rest
}: ButtonStyle & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...rest} />;
}

/** A link to a file, which the router must not try to open as a page. */
export function DownloadButton({ variant, size, className, ...rest }: ButtonStyle & ComponentProps<"a">): ReactNode {
  return <a download className={buttonClass({ variant, size, className })} {...rest} />;
}
