import type { Order } from "../kernel/abi.js";

export type OrderName = keyof typeof Order;

/** The orders that a rigid policy offers, since they need only what a user declares. */
export const rigidOrders = [
  "arrival",
  "shortest",
  "longest",
  "smallest",
  "largest",
  "smallest-area",
  "expansion",
  "wfp",
] as const satisfies OrderName[];

export function changesWithTime(order: OrderName | undefined): boolean {
  return order === "expansion" || order === "wfp";
}

export function ordersByEstimate(order: OrderName): boolean {
  return !["arrival", "smallest", "largest"].includes(order);
}
