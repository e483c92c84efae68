"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button } from "@/components/ui/button";
import { Refusal } from "@/components/ui/form";
import { providerMutation, type Departure } from "@/lib/api/client/accounts";

/** Sends the browser to the company's provider, if there is one. Without `next`, it comes back to this page. */
export function ProviderButton({ verb, ...departure }: Departure & { verb: string }): ReactNode {
  const { provider } = useMe();
  const begin = useMutation({ ...providerMutation, onSuccess: ({ url }) => location.assign(url) });
  if (!provider) return null;
  return (
    <div className="grid grid-cols-1 gap-4">
      <Button
        variant="primary"
        size="lg"
        disabled={begin.isPending}
        onClick={() => begin.mutate({ next: location.pathname + location.search + location.hash, ...departure })}
      >
        <span className="truncate">
          {verb} with {provider.name}
        </span>
      </Button>
      <Refusal error={begin.error} />
    </div>
  );
}

/** The provider's button, and the form that takes a password, as far as the server has each. */
export function WaysIn({ children, ...button }: Departure & { verb: string; children: ReactNode }): ReactNode {
  const { provider } = useMe();
  if (!provider) return children;
  return (
    <>
      <ProviderButton {...button} />
      {provider.passwords && (
        <>
          <p className="my-5 flex items-center gap-3 text-sm text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
            or with a password
          </p>
          {children}
        </>
      )}
    </>
  );
}
