// The spelling of turns and points.

import { COLUMNS } from "../draw/board.js";

/** @import { Colour, Stone, View } from "./types.js" */

/** @param {Colour} colour @returns {Colour} */
export const other = (colour) => (colour === "black" ? "white" : "black");

/** @param {Colour} colour */
export const letter = (colour) => (colour === "black" ? "B" : "W");

/** Of a move or a pass. @param {string} turn @returns {Colour | undefined} */
export const colourOf = (turn) => (turn[0] === "B" ? "black" : turn[0] === "W" ? "white" : undefined);

/** Where a turn puts or offers a stone. @param {string} turn */
export const pointOf = (turn) => /^.([a-z]\d+)$/.exec(turn)?.[1];

/** @param {string} turn */
export const placesStone = (turn) => Boolean(colourOf(turn) && pointOf(turn));

/** @param {Stone} stone */
export const turnOf = ({ colour, point }) => letter(colour) + point;

/** Points that are played in turn. @param {string[]} points @param {Colour} first @returns {Stone[]} */
export const alternating = (points, first) =>
  points.map((point, index) => ({ point, colour: index % 2 ? other(first) : first, number: index + 1 }));

/** @param {string} point @param {View} view */
export const spotOf = (point, view) => ({ x: COLUMNS.indexOf(point[0]), y: view.height - Number(point.slice(1)) });

/** @param {{x: number, y: number}} spot @param {View} view */
export const pointAt = ({ x, y }, view) =>
  x >= 0 && x < view.width && y >= 0 && y < view.height ? COLUMNS[x] + (view.height - y) : undefined;
