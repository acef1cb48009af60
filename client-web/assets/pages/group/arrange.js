// Fitting any number of things on a screen, in text that a room can read.

/**
 * @typedef {object} Item The room that each one needs, in ems.
 * @property {number} width
 * @property {number} height
 * @property {number} [heading] The height of what stands over each column.
 * @property {boolean} [grows] Whether it has a picture, which should be as large as can be.
 *
 * @typedef {object} Arrangement
 * @property {number} pages
 * @property {number} perPage
 * @property {number} columns
 * @property {number} rows
 * @property {number} size Of the text, in pixels.
 */

/**
 * The largest text in which `count` items fit `area`. They take turns on pages sooner than go
 * below the smallest size.
 * @param {number} count At least 1.
 * @param {Item} item
 * @param {{ width: number, height: number }} area In pixels.
 * @param {{ smallest: number, largest: number }} text In pixels.
 * @returns {Arrangement}
 */
export function arrange(count, item, area, { smallest, largest }) {
  const { heading = 0 } = item;
  const across = Math.max(1, Math.floor(area.width / smallest / item.width));
  const down = Math.max(1, Math.floor((area.height / smallest - heading) / item.height));
  const pages = Math.ceil(count / (across * down));
  const perPage = Math.ceil(count / pages);
  const options = Array.from({ length: Math.min(across, perPage) }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(perPage / columns);
    const size = Math.min(
      largest,
      area.width / columns / item.width,
      area.height / (rows * item.height + heading),
    );
    const picture = item.grows ? Math.min(area.width / columns, area.height / rows) : 0;
    return { columns, rows, size, picture };
  });
  const [{ columns, rows, size }] = options.sort(
    (a, b) => b.size - a.size || b.picture - a.picture,
  );
  return { pages, perPage, columns, rows, size };
}
