// The row of small buttons: take back, resign, share and the like.

/** @import { Mark, State } from "protocol" */
/** @import { Scene } from "./scene.js" */
import { lookOf } from "../board/look-of.js";
import { sidesIn } from "../core/rooms.js";
import { changeSettings, settings } from "../core/settings.js";
import { otherMark } from "../core/variants.js";
import { t } from "../i18n/i18n.js";
import { openRules } from "../parts/rules.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { tool } from "../ui/tool.js";
import { mayMove } from "./model.js";
import { offerAction } from "./offers.js";
import { sideName } from "./opening.js";
import { openReactions } from "./reactions.js";
import { openSharing } from "./sharing.js";

/** @param {Scene} scene */
export function toolbar(scene) {
  const { state, transport, replay } = scene;
  const sides = sidesIn(state);
  const { moveNumbers } = settings.value;
  const ply = replay?.cursor.value.ply;
  const rewound = ply !== state.moves.length;
  const toggleNumbers = () => changeSettings({ moveNumbers: !moveNumbers });
  return h(
    "div",
    { class: "tools" },
    state.host && sides.includes(state.host) && hostTools(scene),
    sides.length > 0 && state.status === "playing" && playingTools(scene, sides),
    sides.length > 0 &&
      betweenPeople(state) &&
      tool(
        "smile",
        t("tool.react"),
        isConnected(scene) && (() => openReactions(transport, state.room)),
      ),
    lookOf(state).name === "stones" &&
      tool("numbers", t("tool.numbers"), toggleNumbers, { "aria-pressed": String(moveNumbers) }),
    state.result &&
      state.moves.length > 0 &&
      h(
        "a",
        { class: "tool", href: `analysis?room=${state.room}${rewound ? `&move=${ply}` : ""}` },
        icon("analyse"),
        t("tool.analyse"),
      ),
    tool("rules", t("tool.rules"), () => openRules(state.variant)),
    tool("share", t("tool.share"), () => openSharing(scene)),
  );
}

/** @param {State} state */
function betweenPeople({ mode, players }) {
  return mode !== "bot" && mode !== "self" && Boolean(players.x && players.o);
}

/** @param {Scene} scene */
function isConnected({ cutOffAt }) {
  return cutOffAt === null;
}

/** @param {Scene} scene */
function hostTools(scene) {
  const { state, transport } = scene;
  const send = (/** @type {"cancel" | "unseat"} */ type) =>
    isConnected(scene) && (() => attempt(transport.request({ type, room: state.room })));
  return [
    tool("close", t("tool.cancel"), send("cancel")),
    betweenPeople(state) && tool("person", t("tool.unseat"), send("unseat")),
  ];
}

/**
 * @param {Scene} scene
 * @param {Mark[]} sides
 */
function playingTools(scene, sides) {
  const { state, transport } = scene;
  const hosting = state.host && sides.includes(state.host);
  const haveMoved = sides.some((side) => !state.yet_to_move?.includes(side));
  const resign = async () => {
    const question = { ...resignQuestion(state), action: t("tool.resign") };
    if (await confirmed(question)) attempt(transport.request({ type: "resign", room: state.room }));
  };
  return [
    !hosting &&
      !state.rated &&
      !state.tournament &&
      tool("undo", t("tool.takeback"), haveMoved && offerAction(scene, "takeback")),
    state.mode === "bot" &&
      tool("hint", t("tool.hint"), mayMove(scene) && (() => void scene.hint.ask(state))),
    !hosting && betweenPeople(state) && tool("draw", t("tool.draw"), offerAction(scene, "draw")),
    !hosting && tool("flag", t("tool.resign"), isConnected(scene) && resign),
  ];
}

/**
 * On one device it is the side to move that resigns.
 * @param {State} state
 */
function resignQuestion(state) {
  const { mode, turn } = state;
  if (mode !== "self" || !turn) return { title: t("resign.title"), text: t("resign.text") };
  const [loser, winner] = [turn, otherMark(turn)].map((mark) => sideName(state, mark));
  return {
    title: t("resign.sideTitle", { mark: loser }),
    text: t("resign.sideText", { mark: winner }),
  };
}
