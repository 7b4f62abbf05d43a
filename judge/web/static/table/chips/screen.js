// The chip game's part of the table screen.

/** @import { ChipGame, Team } from "../../shared/chip-protocol.d.ts" */
/** @import { Layout, Playing } from "../context.d.ts" */
import { CATEGORIES, lastTurn, worth } from "../../shared/chips.js";
import { counted } from "../../shared/counted.js";
import { h } from "../../shared/dom.js";
import { named } from "../../shared/pawns.js";
import { ending } from "../ending.js";
import { sideList } from "../sides.js";
import { stageOf } from "../stage.js";
import { chipDispute } from "./dispute.js";
import { pile } from "./pile.js";
import { chipTurn } from "./turn.js";

/** @param {Playing<ChipGame>} context @returns {Layout} */
export function chipLayout(context) {
  const { game } = context;
  const scene = game.dispute ? chipDispute : game.turn ? chipTurn : chipEnding;
  return {
    mood: { style: { "--accent": game.turn && CATEGORIES[game.turn.category].colour } },
    stage: stageOf(context, scene),
    left: pile(game),
    right: sideList(game, "points ", (team) => standing(game, team)),
  };
}

/** @param {ChipGame} game @param {Team} team */
function standing({ turn, phase, winners }, { name, chips, points }) {
  const roles = [
    name === turn?.team && phase !== "steal" && "Playing",
    name === turn?.rival && (phase === "steal" ? "Stealing" : "May steal"),
    winners.includes(name) && "Winner",
  ];
  const note = [counted(chips, "chip"), ...roles].filter(Boolean).join(" · ");
  return { note, score: points, isUp: name === (phase === "steal" ? turn?.rival : turn?.team) };
}

/** @param {Playing<ChipGame>} context */
function chipEnding(context) {
  const { sides, last } = context.game;
  const inOrder = sides.toSorted((one, other) => other.points - one.points || other.chips - one.chips);
  const rows = inOrder.map((team) => h("li", named(sides, team.name), h("b", worth(team))));
  return ending(context, [
    h("ol.panel.final-scores", { "aria-label": "Final scores" }, rows),
    last && lastTurn(last),
  ]);
}
