// The other end of replay/packing.py.

/** @param {string} text */
export function unpackBytes(text) {
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {PackedTable} packed */
export async function unpackTable({ columns, rows, bytes }) {
  const planes = new Uint8Array(await unpackBytes(bytes));
  /** @type {Table} */
  const table = {};
  columns.forEach((name, column) => {
    const values = new Int32Array(rows);
    for (let row = 0, at = 4 * rows * column, value = 0; row < rows; row++, at++) {
      const step =
        planes[at] | (planes[at + rows] << 8) | (planes[at + 2 * rows] << 16) | (planes[at + 3 * rows] << 24);
      value = (value + ((step >>> 1) ^ -(step & 1))) | 0;
      values[row] = value;
    }
    table[name] = values;
  });
  return table;
}
