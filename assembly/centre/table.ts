/** The records of one kind that the host wrote into an array. All their fields are floats. */
@final
export class Table<T> {
  readonly length: i32;
  private readonly start: usize;

  constructor(numbers: Float64Array) {
    this.length = <i32>(<usize>numbers.byteLength / offsetof<T>());
    this.start = numbers.dataStart;
  }

  @inline at(index: i32): T {
    return changetype<T>(this.start + <usize>index * offsetof<T>());
  }
}
