"use client";

import { useEffect, useRef, useSyncExternalStore, type ComponentProps, type ReactNode } from "react";
import { Input } from "./field";

const neverChanges = (): (() => void) => () => undefined;

/** A field whose value lives in the address. That follows a keystroke only later, so it yields while one types. */
export function AddressInput({ value, ...rest }: ComponentProps<typeof Input> & { value: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // What is typed before the page's scripts have come would stand in the field, and filter nothing.
  const isListening = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  useEffect(() => {
    if (input.current !== document.activeElement) input.current!.value = value;
  }, [value]);
  return <Input ref={input} defaultValue={value} readOnly={!isListening} {...rest} />;
}
