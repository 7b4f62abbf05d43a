// What the pages are told of a chip game. The other side is _chip_view.py and _chip_heard.py in judge/table.

import type { Clock, Player, Vote } from "./protocol.d.ts";

export type Category = "Panto-Mime" | "Motor Mouth" | "Big Question" | "7 Words" | "Hum Along";

export interface Team extends Player {
  points: number;
  chips: number;
}

export interface ChipFace {
  category: Category;
  points: number;
}

/** It slows by the house rules alone, so nothing here says when it will fall. */
export interface Top {
  starts_s: number;
  wobbles_s: number;
  slowest_s: number;
  held_s: number | null;
}

export interface Heard {
  id: number;
  kind: "guess" | "clue";
  side: string;
  mark: "right" | "wrong" | "late" | "said_before" | "in_question" | "fair" | "foul" | "silence" | "waiting";
  /** Empty while they could give the item away. */
  words: string;
}

export interface Turn {
  team: string;
  rival: string;
  giver: string | null;
  roll: number;
  colour: string;
  /** The last one gives the item. */
  chips: ChipFace[];
  points: number;
  category: Category;
  rule: string;
  /** Empty, except in a Big Question. */
  question: string;
  needed: number;
  ticks: string[];
  /** In a steal, the first team's answers. */
  taken: string[];
  words_used: number;
  most_words: number | null;
  heard: Heard[];
}

export interface LastTurn {
  team: string;
  category: Category;
  prompt: string;
  /** The list of a Big Question that nobody won. */
  answers: string[];
  winner: string | null;
  chips: number;
  points: number;
  heard: Heard[];
}

export interface ChipDispute extends Vote {
  attempt: Heard;
  explanation: string;
  stands: boolean;
  onset_s: number;
  /** Null until it has sounded. */
  buzzer_s: number | null;
  timing: string;
  others: Heard[];
}

export interface ChipGame {
  kind: "chips";
  phase: "ready" | "spin" | "steal" | "over";
  round: number;
  is_paused: boolean;
  headline: string;
  next_step: string;
  sides: Team[];
  /** Without the chips that are being played for. */
  stack: number;
  all_chips: number;
  turn: Turn | null;
  top: Top | null;
  /** The steal's. */
  clock: Clock | null;
  question: { attempt: number; text: string; default: boolean } | null;
  answer_by_s: number | null;
  last: LastTurn | null;
  can_be_challenged: boolean;
  dispute: ChipDispute | null;
  winners: string[];
}

/** The reply to "reveal". It is in no state. */
export interface Secret {
  prompt: string;
  also: string[];
}
