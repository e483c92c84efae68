import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignInFailedScreen } from "@/components/account/sign-in-failed-screen";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<Record<string, unknown>>;
}

export default async function SignInFailedPage({ searchParams }: Props): Promise<ReactNode> {
  const { reason, next } = await searchParams;
  return <SignInFailedScreen reason={reason} next={next} />;
}
