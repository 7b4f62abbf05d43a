// What the server and its pages say to each other. judge/web/_state.py and _messages.py are the other side.

import type { ChipGame } from "./chip-protocol.d.ts";

export type GameName = "songs" | "chips";
export type AnyGame = Game | ChipGame;
export type Span = [start: number, end: number];

export interface Player {
  name: string;
  members: string[];
  pawn: number;
}

export interface Side extends Player {
  position: number;
  is_tunesmith: boolean;
  may_sing: boolean;
  sitting_out: boolean;
  cards: string[];
}

/** Positions in the game's sound. */
export interface Clock {
  starts_s: number;
  ends_s: number;
  held_s: number | null;
}

export interface Lyric {
  text: string;
  /** Both spans count code points. */
  five_words: Span | null;
  trigger: Span | null;
}

export interface Ruling {
  verdict: "accept" | "reject" | "ask";
  explanation: string;
  song: string;
  lyric: Lyric | null;
  heard: string;
}

export interface Attempt {
  id: number;
  ruling: Ruling;
  /** As things are, or by default. */
  stands: boolean;
  is_in_question: boolean;
  side: string | null;
  /** The person, where the side may be a team. */
  singer: string | null;
  /** The judge knew the voice, and the table has not said who it was. */
  is_by_voice: boolean;
  /** A name that is sent now is for this attempt. */
  can_be_named: boolean;
  timing: string;
  onset_s: number;
  buzzer_s: number;
  /** The attempt that used the song. */
  repeats: number | null;
}

export interface Vote {
  voters: string[];
  ballots: Record<string, boolean>;
}

export interface Dispute extends Vote {
  second_hearing: Ruling | null;
  named: string;
  against_named: Ruling | null;
  other_songs: string[];
  search_url: string;
}

export interface Card {
  title: string;
  text: string;
  side: string;
}

export interface Used {
  attempt: number;
  title: string;
  artist: string;
  side: string | null;
  round: number;
}

/** The song game. */
export interface Game {
  kind: "songs";
  phase: "calling" | "singing" | "naming" | "rolling" | "voting" | "picking" | "over";
  stage: "round" | "challenge" | "sudden_death";
  /** What the clock is running for. */
  contest: "race" | "proof" | "card" | null;
  round: number;
  is_practice: boolean;
  is_paused: boolean;
  headline: string;
  word: string;
  next_step: string;
  clock: Clock | null;
  /** When the open question takes its default. */
  answer_by_s: number | null;
  finish: number;
  clefs: number[];
  sides: Side[];
  next_tunesmith: string;
  /** Who is to roll real dice, and how many. */
  roll: { side: string; dice: number } | null;
  /** Who is playing rock-paper-scissors. */
  tied: string[];
  card: Card | null;
  attempt: Attempt | null;
  /** Those that can be challenged. */
  attempts: number[];
  can_be_challenged: boolean;
  dispute: Dispute | null;
  used: Used[];
  winners: string[];
}

export interface GameEvent {
  number: number;
  type: string;
  text: string;
  side: string | null;
  dice: number[];
  card: [title: string, text: string] | null;
  /** Whether it is part of the last thing that happened. */
  is_latest: boolean;
}

export interface State {
  type: "state";
  now_s: number;
  game: AnyGame | null;
  game_id: string;
  seen: string;
  events: GameEvent[];
}

export interface PhoneState extends State {
  you: string | null;
  member: string | null;
  /** Whether this is the one phone that may ask for the chip game's item. */
  gives_clues: boolean;
  /** The sides and members that this phone may sit as. */
  free_seats: string[];
}

export interface Setting {
  name: string;
  meaning: string;
  value: string;
  range: Span | null;
  words: string[];
  games: GameName[];
}

export interface Phones {
  url: string;
  /** Rows of "0" and "1". */
  qr: string[];
  /** For each side, the names that its phones sit under: its own, or its members'. */
  seated: Record<string, string[]>;
  has_network: boolean;
}

export interface HostState extends State {
  is_ready: boolean;
  is_starting: boolean;
  download: { model: string; share: number } | null;
  notice: string;
  failure: string;
  first_game: GameName;
  last_sides: Record<GameName, string[]>;
  deck: { own: { name: string; chips: number; items: number } | null; most_bytes: number; too_large: string };
  has_practised: boolean;
  asks_about_lyrics: boolean;
  is_offline: boolean;
  fetching: [done: number, total: number] | null;
  fetch_has_failed: boolean;
  settings: Setting[];
  voices: { name: string; takes: number }[];
  voices_trouble: string;
  is_meeting_everyone: boolean;
  microphone: {
    name: string;
    choices: string[];
    is_browser: boolean;
    is_connected: boolean;
    has_ended: boolean;
    trouble: string;
  };
  /** One that is over is not for offering: it is there for the page that was showing its winner. */
  resumable: { id: string; game: GameName; sides: string[]; round: number; is_over: boolean } | null;
  phones: Phones | null;
}

/** A phone's has only `now_s`. */
export interface Pulse {
  type: "pulse";
  now_s: number;
  level?: number;
  doing?: "listening" | "hearing" | "thinking" | "speaking";
  words?: string;
  playing?: { attempt: number; since_s: number } | null;
}

export interface Suggestion {
  word: string;
  hint: string;
}

export interface Reply {
  ok: boolean;
  text: string;
  /** A token for "sit", suggestions for "suggest", and the item for "reveal". */
  data?: unknown;
}

export type Message =
  | { type: "undo" | "redo" | "pause" | "resume" | "countdown" | "pass" | "play_card" }
  | { type: "end" | "again" | "set_up" | "suggest" | "claim" | "meet_everyone" | "forget_voices" }
  | { type: "spin" | "foul" | "reveal" }
  | { type: "call" | "name" | "name_song" | "join" | "leave" | "got_it"; text: string }
  | { type: "microphone" | "sit" | "free_seat" | "resume_game" | "forget_voice"; text: string }
  | { type: "answer" | "ballot" | "phones"; yes: boolean; side?: string }
  | { type: "roll" | "challenge" | "overrule" | "play_take"; number?: number }
  | { type: "setting"; name: string; value: string }
  | { type: "begin"; game: GameName; sides: { name: string; pawn: number }[]; practice: boolean };

export type Send = (message: Message) => Promise<Reply>;
