// The dialog in which a host starts a tournament.

/** @import { Group } from "./group.js" */
import { request } from "../../core/connection.js";
import { durationText, explain, termsText } from "../../i18n/describe.js";
import { t } from "../../i18n/i18n.js";
import { button, checkbox, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, patch } from "../../ui/dom.js";

const FORMATS = /** @type {const} */ (["swiss", "round_robin"]);
const MOST_SWISS_ROUNDS = 15;
/** Long enough to read the table between rounds. */
const BREAKS_MS = [5000, 15_000, 30_000, 60_000, 300_000];

/** @param {Group} group */
export function openNewTournament({ code, hosted }) {
  if (!hosted) return;
  const players = hosted.members.length;
  const away = hosted.members.filter(({ connected }) => !connected).length;
  // With an odd number, each sits out once.
  const roundsForAll = players - 1 + (players % 2);
  const swissRounds = Array.from(
    { length: Math.min(roundsForAll, MOST_SWISS_ROUNDS) },
    (_, index) => index + 1,
  );
  const plan = {
    format: /** @type {(typeof FORMATS)[number]} */ ("swiss"),
    rounds: Math.ceil(Math.log2(players)),
    games: 2,
    automatic: false,
    break_ms: BREAKS_MS[1],
  };
  const fields = h("div", { class: "stack" });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Partial<typeof plan>} changes */
  function change(changes) {
    const { format, rounds, games, automatic, break_ms } = Object.assign(plan, changes);
    const isSwiss = format === "swiss";
    patch(
      fields,
      h(
        "div",
        { class: "fields" },
        select(
          t("plan.format"),
          FORMATS,
          format,
          (each) => t(`format.${each}`),
          (format) => change({ format }),
        ),
        isSwiss &&
          select(t("plan.rounds"), swissRounds, rounds, String, (rounds) => change({ rounds })),
      ),
      h(
        "p",
        { class: "small muted" },
        isSwiss ? t("plan.swiss") : t("plan.roundRobin", { count: roundsForAll }),
      ),
      select(
        t("plan.games"),
        [2, 1],
        games,
        (count) => t(count === 2 ? "plan.twoGames" : "plan.oneGame"),
        (games) => change({ games }),
      ),
      checkbox(t("host.automatic"), automatic, (automatic) => change({ automatic })),
      automatic &&
        select(t("plan.break"), BREAKS_MS, break_ms, durationText, (break_ms) =>
          change({ break_ms }),
        ),
    );
  }

  async function start() {
    const rounds = plan.format === "swiss" ? plan.rounds : null;
    try {
      await request({ type: "start_tournament", group: code, ...plan, rounds });
      dialog.close();
    } catch (error) {
      problem.textContent = explain(error);
    }
  }

  change({});
  const dialog = openDialog(
    t("host.start"),
    h("p", {}, `${termsText(hosted)} · ${t("tournament.players", { count: players })}`),
    away > 0 && h("p", { class: "warning" }, t("plan.away", { count: away })),
    fields,
    problem,
    button(t("host.nextRound", { round: 1 }), start, { kind: "primary" }),
  );
}
