import { get } from "../core/http.js";
import { t } from "../i18n/i18n.js";
import { button } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { failure, loading } from "../ui/notice.js";

/**
 * A list from a paged route, with a button for the next page.
 * @template {{ next?: string | null }} Page
 * @param {object} options
 * @param {string} options.route
 * @param {Record<string, string>} options.query
 * @param {(page: Page, before: number) => Element[]} options.rows `before` rows are already listed.
 * @param {() => Element | null} options.empty
 * @param {(route: string, query: import("../core/http.js").Query) => Promise<Page>} [options.read]
 * @param {string} [options.title] Shown only over a list that has rows.
 */
export function pagedList({ route, query, rows, empty, title, read = get }) {
  const heading = h("h2", { hidden: true }, title);
  const list = h("ul", { class: "list" });
  const footer = h("div", { class: "list-footer" }, loading());
  let busy = false;

  /** @param {string} [cursor] */
  async function load(cursor) {
    if (busy) return;
    busy = true;
    try {
      /** @type {Page} */
      const page = await read(route, { ...query, cursor });
      const { next } = page;
      list.append(...rows(page, list.children.length));
      heading.hidden = !title || list.children.length === 0;
      patch(
        footer,
        next ? button(t("page.more"), () => load(next)) : list.children.length === 0 && empty(),
      );
    } catch (error) {
      patch(
        footer,
        failure("h2", error, () => load(cursor)),
      );
    }
    busy = false;
  }

  load();
  return h("section", { class: "paged stack" }, heading, list, footer);
}
