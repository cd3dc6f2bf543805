/** A call to one of the kernel's constructors, as plain data that can be sent to a worker and hashed. */
export interface Recipe<Class extends string = string> {
  call: string;
  args: readonly Argument[];
  /** Never set. It lets the compiler check which class a recipe builds. */
  readonly builds?: Class;
}

/** Where an object that is already built lies in the kernel's memory. */
export type Address<Class extends string = string> = number & { readonly holds: Class };

/** An object of one of the kernel's classes, as a constructor takes it. */
export type Instance<Class extends string> = Recipe<Class> | Address<Class>;

export type Argument = number | boolean | null | readonly number[] | Float64Array | Recipe;

/** An object with a function for any name, which returns the recipe that calls the constructor of that name. */
export function recipeBuilders<Builders extends object>(): Builders {
  const get =
    (_: object, call: string) =>
    (...args: Argument[]): Recipe => ({ call, args });
  return new Proxy<Builders>({} as Builders, { get });
}
