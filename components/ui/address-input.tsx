"use client";

import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { Input } from "./field";

/** A field whose value lives in the address. That follows a keystroke only later, so it yields while one types. */
export function AddressInput({ value, ...rest }: ComponentProps<typeof Input> & { value: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current !== document.activeElement) input.current!.value = value;
  }, [value]);
  return <Input ref={input} defaultValue={value} {...rest} />;
}
