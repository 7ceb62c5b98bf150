/** What the engine writes for `corewar`. A tick is a cycle, and a chapter is a round. */

export interface Stage {
  core_size: number;
  /** A round that lasts this long is a tie. */
  cycles: number;
  rounds: number;
}

export interface Scene {
  /** From 1. */
  round: number;
  cycle: number;
  /** Whether this is the round's last frame. */
  is_over: boolean;
  /** Null for a tie, and while the round runs. */
  winner: number | null;
  /** By seat. Like `ties`, it counts this round only once it is over. */
  wins: number[];
  ties: number;
  process_limit: number;
  /** By seat: where its warrior was loaded. */
  positions: number[];
  /** By seat: how many it has. */
  processes: number[];
  /** By seat: the distinct cells that have a process, with the next to run first. */
  waiting: number[][];
  /**
   * A character for each cell's last touch: `.` none, `l` loaded, `w` written, `x` executed.
   * Seat 1 has the capitals.
   */
  marks: string;
  /** By cell: the cycles since that touch, or 0 if there was none. */
  ages: number[];
  /** The operation and the two modes, such as `["MOV.I", "$", "<"]`. */
  words: [string, string, string][];
  /** Three for each cell: an index into `words`, then the A and B numbers, from 0 up. */
  cells: number[];
}
