import { useSearchParams } from "next/navigation";

interface Address {
  text: (name: string) => string;
  /** A whole number from 1; 1 for anything else. */
  number: (name: string) => number;
  /** An empty value leaves the address. */
  change: (values: Record<string, string | number>) => void;
}

/** A view's state, kept in the page's query so that its address can be shared. */
export function useAddress(): Address {
  const params = useSearchParams();
  return {
    text: (name) => params.get(name) ?? "",
    number: (name) => (/^[1-9]\d{0,8}$/.test(params.get(name) ?? "") ? Number(params.get(name)) : 1),
    change(values) {
      const url = new URL(window.location.href);
      for (const [name, value] of Object.entries(values)) {
        if (value === "") url.searchParams.delete(name);
        else url.searchParams.set(name, String(value));
      }
      // Next follows this call, and asks the server for nothing.
      window.history.replaceState(null, "", url);
    },
  };
}

/** Some images of one batch, in a form short enough for an address. */
export function addressOf(images: readonly { sha256: string }[]): string {
  return images.map(({ sha256 }) => sha256.slice(0, 12)).join("-");
}
