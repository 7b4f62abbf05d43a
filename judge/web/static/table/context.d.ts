import type { Children, Props } from "../shared/dom.js";
import type { Game, HostState, Send } from "../shared/protocol.d.ts";

export type PanelName = "used" | "phones" | "songbook" | "rules" | "table" | "voices";

/** What each part of the screen is drawn from. */
export interface Context {
  state: HostState;
  send: Send;
  redraw(): void;
  openPanel(name: PanelName | null): void;
}

export interface Playing<G = Game> extends Context {
  game: G;
}

/** What a game puts in the frame that both share. */
export interface Layout {
  mood: Props;
  stage: Children;
  left: Children;
  right: Children;
  button?: Children;
}
