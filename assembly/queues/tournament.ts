// A kinetic tournament (Basch, Guibas and Hershberger 1997) for the orders in which a job's priority
// grows with its wait. Each match knows its winner and until when that is sure to stand, so the
// passing of time replays only the matches that may have turned. The jobs are the leaves of a
// binary trie on size, estimate and serial, so those that fit a hole fill a few subtrees.
import { Order } from "../abi";
import { Job } from "../base/job";
import { RecordPool } from "../base/memory";
import { lesser } from "../base/numbers";
import { Hole } from "./hole";
import { IndexEntry, JobIndex } from "./job-index";
import { goesFirst, keyOf, slopeOf } from "./order";

/** A lead by this factor is far more than rounding can take from a key. A closer match is decided by the keys. */
const SAFE_LEAD: f64 = 1.0 + 1.0 / 17592186044416.0;
/** With a slope above this a key might overflow, and then tie. */
const STEEPEST: f64 = 1e60;
/** How many bits a job's path through the trie has. */
const PATH_BITS = 128;

@final
@unmanaged
class Player extends IndexEntry {
  leaf: Match;

  /** The first half of its path. The serial is the second. */
  @inline get shape(): u64 {
    return ((<u64>this.size) << 32) | <u64>reinterpret<u32>(<f32>this.estimate);
  }

  @inline turnsRightAt(bit: i32): bool {
    return <i64>((bit < 64 ? this.shape : <u64>this.serial) << (bit & 63)) < 0;
  }

  /** The first bit at which two paths part. */
  @inline forkWith(other: Player): i32 {
    const shapes = this.shape ^ other.shape;
    return shapes !== 0 ? <i32>clz(shapes) : 64 + <i32>clz(this.serial ^ other.serial);
  }
}

/** A subtree. It fills one cache line. */
@final
@unmanaged
class Match {
  left: Match;
  right: Match;
  parent: Match | null;
  winner: Player;
  /** The winner's priority is `slope` times the time since `submit`. A job that was put ahead has an infinite slope. */
  submit: f64;
  slope: f64;
  /** Before this time no winner changes, here or below. */
  expiry: f64;
  leastEstimate: f64;
  leastSize: i32;
  /** The bit at which the paths of its two sides part, or `PATH_BITS` in a leaf. */
  bit: i32;

  @inline sideOf(player: Player): Match {
    return select<Match>(this.right, this.left, player.turnsRightAt(this.bit));
  }

  /** How far its winner is ahead of another's, beyond doubt. */
  @inline leadOver(other: Match, now: f64): f64 {
    return 1.0 + this.slope * (now - this.submit) - SAFE_LEAD * (1.0 + other.slope * (now - other.submit));
  }
}

@final
export class Tournament extends JobIndex {
  private root: Match = changetype<Match>(0);
  private now: f64 = 0.0;
  private players: RecordPool<Player> = new RecordPool<Player>();
  private matches: RecordPool<Match> = new RecordPool<Match>();

  constructor(private order: Order) {
    super();
  }

  @inline advanceTo(now: f64): void {
    this.now = now;
    if (!this.isEmpty && this.root.expiry <= now) this.replayExpired(this.root);
  }

  /** A key of minus infinity stays. Any other follows the time. */
  insert(job: Job, key: f64): void {
    if (job.submit > this.now) this.advanceTo(job.submit);
    const wasEmpty = this.isEmpty;
    const player = this.players.take();
    this.enter(player, job, key);
    const leaf = this.leafFor(player);
    if (wasEmpty) {
      this.replace(null, leaf, leaf);
      return;
    }

    let rival = this.root;
    while (rival.bit < PATH_BITS) rival = rival.sideOf(player);
    const bit = player.forkWith(rival.winner);
    for (let above = rival.parent; above && above.bit > bit; above = rival.parent) rival = above;

    const match = this.matches.take();
    this.replace(rival.parent, rival, match);
    match.bit = bit;
    match.left = player.turnsRightAt(bit) ? rival : leaf;
    match.right = player.turnsRightAt(bit) ? leaf : rival;
    rival.parent = match;
    leaf.parent = match;
    this.play(match);
    this.replayFrom(match.parent);
  }

  first(): IndexEntry {
    return this.root.winner;
  }

  firstIn(hole: Hole): Job | null {
    const best = this.search(this.root, hole, null);
    return best ? best.winner.job : null;
  }

  keyOf(entry: IndexEntry): f64 {
    return entry.key === -Infinity ? entry.key : keyOf(this.order, entry.job, this.now);
  }

  protected drop(entry: IndexEntry): void {
    const leaf = changetype<Player>(entry).leaf;
    const match = leaf.parent;
    if (match) {
      this.replace(match.parent, match, match.left === leaf ? match.right : match.left);
      this.replayFrom(match.parent);
      this.matches.give(match);
    } else this.isEmpty = true;
    this.matches.give(leaf);
    this.players.give(changetype<Player>(entry));
  }

  @inline private leafFor(player: Player): Match {
    const leaf = this.matches.take();
    leaf.winner = player;
    leaf.submit = player.job.submit;
    leaf.slope = player.key === -Infinity ? Infinity : slopeOf(this.order, player.job);
    leaf.expiry = Infinity;
    leaf.leastEstimate = player.estimate;
    leaf.leastSize = player.size;
    leaf.bit = PATH_BITS;
    player.leaf = leaf;
    return leaf;
  }

  @inline private replace(parent: Match | null, old: Match, match: Match): void {
    match.parent = parent;
    if (!parent) this.root = match;
    else if (parent.left === old) parent.left = match;
    else parent.right = match;
  }

  /** The better of `best` and the first job of a subtree that the hole admits, as a match that it has won. */
  private search(match: Match, hole: Hole, best: Match | null): Match | null {
    if (!hole.admits(match.leastSize, match.leastEstimate) || (best && this.beats(best, match))) return best;
    if (hole.admits(match.winner.size, match.winner.estimate)) return match;
    return this.search(match.right, hole, this.search(match.left, hole, best));
  }

  private replayExpired(match: Match): void {
    if (match.left.expiry <= this.now) this.replayExpired(match.left);
    if (match.right.expiry <= this.now) this.replayExpired(match.right);
    this.play(match);
  }

  /** Replays the matches from this one up, until one comes out as before. An expiry that is too early does no harm. */
  private replayFrom(first: Match | null): void {
    let match = first;
    while (match) {
      const winner = match.winner;
      const expiry = match.expiry;
      const estimate = match.leastEstimate;
      const size = match.leastSize;
      this.play(match);
      const isSame = match.winner === winner && match.leastEstimate === estimate && match.leastSize === size;
      if (isSame && match.expiry >= expiry) return;
      match = match.parent;
    }
  }

  private play(match: Match): void {
    const left = match.left;
    const right = match.right;
    const leftWins = this.beats(left, right);
    const won = select<Match>(left, right, leftWins);
    const lost = select<Match>(right, left, leftWins);
    match.winner = won.winner;
    match.submit = won.submit;
    match.slope = won.slope;
    match.expiry = lesser(this.safeUntil(won, lost), lesser(left.expiry, right.expiry));
    match.leastEstimate = lesser(left.leastEstimate, right.leastEstimate);
    match.leastSize = left.leastSize;
  }

  @inline private beats(match: Match, other: Match): bool {
    const leads = match.leadOver(other, this.now) > 0.0;
    const trails = other.leadOver(match, this.now) > 0.0;
    if (leads !== trails && match.slope + other.slope < STEEPEST) return leads;
    return this.precedes(match.winner, other.winner);
  }

  private precedes(player: Player, other: Player): bool {
    return goesFirst(this.keyOf(player), player.serial, this.keyOf(other), other.serial);
  }

  /** The first time at which the loser might be ahead. */
  @inline private safeUntil(won: Match, lost: Match): f64 {
    const lead = won.leadOver(lost, this.now);
    if (lead > 0.0 && won.slope + lost.slope < STEEPEST) {
      const gain = SAFE_LEAD * lost.slope - won.slope;
      return gain > 0.0 ? this.now + lead / gain : Infinity;
    }
    return this.staysAhead(won.winner, lost) ? Infinity : this.now;
  }

  /** Whether a winner that has no clear lead, or no finite one, wins for good: if not by its key, then by its age. */
  private staysAhead(winner: Player, lost: Match): bool {
    const loser = lost.winner;
    if (winner.key === -Infinity) return winner.serial < loser.serial || lost.slope < STEEPEST;
    const isAsSteep = winner.estimate === loser.estimate && (this.order !== Order.Wfp || winner.size >= loser.size);
    return isAsSteep && winner.serial < loser.serial;
  }
}
