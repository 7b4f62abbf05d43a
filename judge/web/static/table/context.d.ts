import type { Game, HostState, Send } from "../shared/protocol.d.ts";

export type PanelName = "used" | "phones" | "songbook" | "rules" | "table" | "voices";

/** What each part of the screen is drawn from. */
export interface Context {
  state: HostState;
  send: Send;
  redraw(): void;
  openPanel(name: PanelName | null): void;
}

export interface Playing extends Context {
  game: Game;
}
