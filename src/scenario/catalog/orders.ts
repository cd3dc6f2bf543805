/** In the sequence of the kernel's `Order`. */
const ORDERS = [
  "arrival",
  "shortest",
  "longest",
  "smallest",
  "largest",
  "smallest-area",
  "least-parallelism",
  "least-demand",
  "expansion",
  "wfp",
] as const;

export type Order = (typeof ORDERS)[number];

/** Those that a rigid policy offers, since they need only what a user declares. */
export const rigidOrders = ORDERS.filter((order) => !order.startsWith("least-"));

export function orderCode(order: Order): number {
  return ORDERS.indexOf(order);
}

export function changesWithTime(order: Order | undefined): boolean {
  return order === "expansion" || order === "wfp";
}

export function ordersByEstimate(order: Order): boolean {
  return !["arrival", "smallest", "largest"].includes(order);
}
