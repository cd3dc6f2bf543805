/** A call to one of the kernel's constructors, as plain data that can be sent to a worker and hashed. */
export interface Recipe {
  call: string;
  args: readonly Argument[];
}

export type Argument = number | boolean | null | readonly number[] | Recipe;

export function recipe(call: string, ...args: Argument[]): Recipe {
  return { call, args };
}
