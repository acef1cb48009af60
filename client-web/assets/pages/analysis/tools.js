// The row of tools under the verdict, and the dialogs that share the study and play on from it.

/** @import { RecordOpener } from "./open-record.js" */
/** @import { Study } from "./study.js" */
import { lookOf } from "../../board/look-of.js";
import { changeSettings, settings } from "../../core/settings.js";
import { t } from "../../i18n/i18n.js";
import { saveButtons } from "../../parts/save-game.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { tool } from "../../ui/tool.js";
import { linkTo } from "./links.js";
import { stepsOf } from "./tree.js";

/**
 * @param {Study} study
 * @param {RecordOpener} opener
 */
export function studyTools(study, opener) {
  const { isThinking } = study;
  const { moveNumbers } = settings.value;
  const toggleNumbers = () => changeSettings({ moveNumbers: !moveNumbers });
  return h(
    "div",
    { class: "tools" },
    tool(
      "hint",
      t("analysis.think"),
      (isThinking || study.isUnsettled) && (() => study.toggleThinking()),
      { "aria-pressed": String(isThinking), title: t("analysis.thinkHelp") },
    ),
    lookOf(study.shape).name === "stones" &&
      tool("numbers", t("tool.numbers"), toggleNumbers, { "aria-pressed": String(moveNumbers) }),
    tool("folder", t("record.open"), () => opener.showDialog()),
    tool("share", t("tool.share"), () => share(study)),
  );
}

/** @param {Study} study */
function share({ variations, shape: { variant } }) {
  const { path, isWhole } = linkTo(variations, variant);
  const { line, ply, tree } = variations;
  openDialog(
    t("analysis.link"),
    linkBox(path, t("analysis.link"), { qr: "button" }),
    !isWhole && h("p", { class: "warning" }, t("analysis.linkIsPart")),
    saveButtons({ variant, moves: line, ply, tree: stepsOf(tree) }),
    h("p", { class: "legend muted" }, t("analysis.whatIsSaved")),
  );
}
