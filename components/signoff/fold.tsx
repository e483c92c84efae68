import { useEffect, useRef, useState, type ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";

interface Props {
  /** A link to this fragment unfolds it. */
  id: string;
  title: string;
  aside?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A part of the page that costs nothing until it is first wanted. */
export function Fold({ id, startsOpen = false, children, ...heading }: Props): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  const [open] = useState(startsOpen);
  const [isWanted, setWanted] = useState(startsOpen);
  useEffect(() => {
    function unfold(): void {
      if (window.location.hash !== `#${id}` || !details.current) return;
      details.current.open = true;
      details.current.querySelector("summary")?.focus();
      // So that the same link works again.
      window.history.replaceState(null, "", window.location.pathname);
    }
    unfold();
    window.addEventListener("hashchange", unfold);
    return () => window.removeEventListener("hashchange", unfold);
  }, [id]);
  return (
    <Disclosure ref={details} id={id} open={open} onToggle={() => setWanted(true)} {...heading}>
      {isWanted && children}
    </Disclosure>
  );
}
