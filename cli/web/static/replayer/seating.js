// Where seats go. They take cells of a grid around the felt, so that none can cover another.

// For one seat in a row, for two, and so on: how many columns each spans, and where they start.
const WIDE = {
  columns: 40,
  side: 8,
  rows: [
    [16, [13]],
    [13, [8, 21]],
    [10, [6, 16, 26]],
    [8, [5, 13, 21, 29]],
  ],
};
const NARROW = {
  columns: 6,
  side: 2,
  rows: [
    [4, [2]],
    [3, [1, 4]],
    [2, [1, 3, 5]],
  ],
};

/** Places for `count` seats, clockwise from the bottom, and for the middle of the table. */
export function seating(count, narrow, houseGame) {
  if (narrow && count > (houseGame ? 1 : 6)) return inTwoColumns(count, houseGame);
  if (houseGame && count > 4 && count < 8) return inOneRow(count);
  const grid = narrow ? NARROW : WIDE;
  const { bottom, sides, top } = share(count, grid.rows.length, narrow, houseGame);
  const cell = (edge, row, column, span = grid.side) => ({
    edge,
    area: `${row} / ${column} / span 1 / span ${span}`,
  });
  const along = (edge, row, seats) => {
    const [span, starts] = grid.rows[seats - 1] ?? [0, []];
    return starts.map((column) => cell(edge, row, column, span));
  };

  // On a narrow table the middle takes a whole row, between the seats at the sides.
  const middleRow = narrow ? 2 + Math.ceil(sides / 2) : 2;
  const sideRows = Array.from(
    { length: sides },
    (_, n) => n + (narrow && n + 2 >= middleRow ? 3 : 2),
  );
  const lastRow = 2 + (narrow ? sides + 1 : Math.max(sides, 1));
  const near = along("bottom", lastRow, bottom).reverse();
  const ring = [
    ...near,
    ...sideRows.map((row) => cell("left", row, 1)).reverse(),
    ...along("top", 1, top),
    ...sideRows.map((row) => cell("right", row, grid.columns - grid.side + 1)),
  ];
  const first = houseGame ? 0 : Math.floor(bottom / 2);
  return {
    form: "ring",
    columns: grid.columns,
    places: [...ring.slice(first), ...ring.slice(0, first)],
    house: along("top", 1, 1)[0],
    middle: narrow
      ? `${middleRow} / 1 / span 1 / -1`
      : `2 / ${grid.side + 1} / ${lastRow} / ${-grid.side - 1}`,
  };
}

/** A crowd on a phone sits down the two long sides, each with their cards beside their name. */
function inTwoColumns(count, houseGame) {
  const rows = Math.ceil((count + houseGame) / 2);
  const middleRow = houseGame ? 1 : Math.floor(rows / 2) + 1;
  const side = (edge, column) =>
    Array.from({ length: rows }, (_, n) => ({
      edge,
      area: `${n + (n + 1 < middleRow ? 1 : 2)} / ${column}`,
    }));
  const [left, right] = [side("west", 1), side("east", 2)];
  const house = houseGame && left.shift();
  const places = houseGame ? [...right, ...left.reverse()] : [...left.reverse(), ...right];
  return { form: "tiled", columns: 2, places, house, middle: `${middleRow} / 1 / span 1 / -1` };
}

/** A crowd that plays the house sits in one row, across from it. */
function inOneRow(count) {
  return {
    form: "in-a-row",
    columns: count,
    places: Array.from({ length: count }, (_, n) => ({ edge: "bottom", area: `3 / ${count - n}` })),
    house: { edge: "top", area: "1 / 1 / span 1 / -1" },
    middle: "2 / 1 / span 1 / -1",
  };
}

/** How many seats go along the bottom, down each side and along the top. */
function share(count, perRow, narrow, houseGame) {
  if (houseGame) {
    const sides = Math.max(0, Math.ceil((count - perRow) / 2));
    return { bottom: count - 2 * sides, sides, top: 0 };
  }
  const sides = Math.max(narrow || count < 4 ? 0 : 1, Math.ceil(count / 2) - perRow);
  const rest = count - 2 * sides;
  const half = Math.floor(rest / 2);
  const bottom = half % 2 ? half : rest - half; // An odd number puts one seat at the centre.
  return { bottom, sides, top: rest - bottom };
}
