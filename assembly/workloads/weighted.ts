import { BLOCK_JOBS } from "../abi";
import { Column } from "../base/memory";
import { Random } from "../base/random";
import { Distribution } from "./distributions";

/** A list of values with chances that sum to 1, drawn in constant time by the alias method (Vose 1991). */
@final
export class Weighted extends Distribution {
  private cuts: Column<f64>;
  private aliases: Column<i32>;

  constructor(
    private values: Float64Array,
    chances: Float64Array,
  ) {
    super();
    const count = values.length;
    const cuts = Column.of<f64>(count);
    const aliases = Column.of<i32>(count);
    const light: i32[] = [];
    const heavy: i32[] = [];
    for (let i = 0; i < count; i++) {
      cuts[i] = chances[i] * <f64>count;
      aliases[i] = i;
      (cuts[i] < 1.0 ? light : heavy).push(i);
    }
    while (light.length > 0 && heavy.length > 0) {
      const taker = light.pop();
      const giver = heavy.pop();
      aliases[taker] = giver;
      cuts[giver] -= 1.0 - cuts[taker];
      (cuts[giver] < 1.0 ? light : heavy).push(giver);
    }
    this.cuts = cuts;
    this.aliases = aliases;
  }

  @inline draw(random: Random): f64 {
    const point = random.uniform() * <f64>this.values.length;
    const slot = <i32>point;
    return this.values[select<i32>(slot, this.aliases[slot], point - <f64>slot < this.cuts[slot])];
  }

  fill(random: Random, values: Column<f64>): void {
    for (let i = 0; i < BLOCK_JOBS; i++) values[i] = this.draw(random);
  }
}
