import { InputError } from "../base/errors.js";

/** An error as plain data. */
export interface Failure {
  message: string;
  /** The fields of an `InputError`, if it was one. */
  input?: Pick<InputError, "path" | "policy" | "file" | "line" | "detail">;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof InputError) return { message: error.message, input: { ...error } };
  return { message: error instanceof Error ? error.message : String(error) };
}

export function errorOf({ message, input }: Failure): Error {
  return input ? Object.assign(new InputError(message), input) : new Error(message);
}
