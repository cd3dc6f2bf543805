// Deterministic routes. Nodes are counted within their partition.

export abstract class Topology {
  constructor(public ports: i32) {}

  /** The link by which a message leaves `from` on its way to `to`. */
  abstract port(from: i32, to: i32): i32;

  abstract neighbour(from: i32, port: i32): i32;
}

/** Along the row, and then along the column. A linear array is a mesh of one row. */
@final
export class Mesh extends Topology {
  constructor(private columns: i32) {
    super(4);
  }

  port(from: i32, to: i32): i32 {
    const across = (to % this.columns) - (from % this.columns);
    if (across !== 0) return across > 0 ? 0 : 1;
    return to > from ? 2 : 3;
  }

  neighbour(from: i32, port: i32): i32 {
    const stride = port < 2 ? 1 : this.columns;
    return port & 1 ? from - stride : from + stride;
  }
}

/** The shorter way round, and upwards where both are as long. */
@final
export class RingTopology extends Topology {
  constructor(private size: i32) {
    super(2);
  }

  port(from: i32, to: i32): i32 {
    return 2 * ((to - from + this.size) % this.size) <= this.size ? 0 : 1;
  }

  neighbour(from: i32, port: i32): i32 {
    return (from + (port === 0 ? 1 : this.size - 1)) % this.size;
  }
}

/** The lowest dimension first. */
@final
export class Hypercube extends Topology {
  port(from: i32, to: i32): i32 {
    return ctz(from ^ to);
  }

  neighbour(from: i32, port: i32): i32 {
    return from ^ (1 << port);
  }
}
