// Array#splice allocates its result, and the kernel never frees. These work in place.

export function insertAt<T>(array: Array<T>, index: i32, value: T): void {
  array.push(value);
  array.copyWithin(index + 1, index, array.length - 1);
  array[index] = value;
}

export function removeAt<T>(array: Array<T>, index: i32): void {
  array.copyWithin(index, index + 1, array.length);
  array.pop();
}
