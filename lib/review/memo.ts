/** Works a value out once for each owner, and forgets it with the owner. */
export function memoBy<Owner extends object, Rest extends unknown[], Value>(
  make: (owner: Owner, ...rest: Rest) => Value,
): (owner: Owner, ...rest: Rest) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner, ...rest) => {
    if (!values.has(owner)) values.set(owner, make(owner, ...rest));
    return values.get(owner)!;
  };
}
