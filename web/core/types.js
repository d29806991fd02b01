// The library's JSON interface, version 1: see src/app. A point is its name, such as "h8". A turn
// is "Bh8", "W" for White's pass, or "!" and the word for an action of the opening rule.

/**
 * @typedef {"black" | "white"} Colour
 * @typedef {{point: string, colour: Colour, number?: ?number}} Stone
 * @typedef {{winRate: number, plies: ?number}} Outlook
 * @typedef {{outlook: Outlook, points: string[]}} Variation
 * @typedef {{depth: number, nodes: number, speed: number, lines: Variation[]}} Report
 * @typedef {{point: string, value: string, text: ?string, games: number[], comment: string}} BookMove
 * @typedef {{verdict: "win" | "none" | "unknown", points: string[], proof: ?string}} Solution
 * @typedef {{rule?: string, size?: string, format?: string, encoding?: string}} ReadOptions
 * @typedef {{black: ?string, white: ?string, about: string, result: ?string, moves: number, sgf: string}} ListedGame
 * @typedef {ListedGame | {error: string}} Row
 * @typedef {{rule: string, size: string, opening?: ?string, setup?: string[], first?: ?string, moves?: string[]}} NewGame
 */

/**
 * @typedef {object} FlatTree
 * @property {string} rule
 * @property {string} size
 * @property {?string} opening
 * @property {number[]} parents
 * @property {string[]} moves
 * @property {Record<number, string>} comments
 * @property {Record<number, [string, string][]>} extras
 */

/**
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {Stone[]} stones
 * @property {Colour} turn The colour of the next stone.
 * @property {Colour} actor Who acts, which an opening rule can make another.
 * @property {Record<Colour, number>} seats Seat 0 began with Black.
 * @property {string[]} legal
 * @property {Record<string, string>} fouls
 * @property {?{winner: ?Colour, reason: string, points: string[]}} ending
 * @property {?{kind: string, side: ?number, centre: string, due: ?number}} step
 * @property {string[]} offers
 * @property {?string} openingName
 * @property {Record<string, string>} labels
 * @property {?string} black
 * @property {?string} white
 * @property {?string} title
 * @property {?{name: string, comment: string, moves: BookMove[]}} book
 */

/**
 * @typedef {object} ReviewedMove
 * @property {number} depth Its place in the line.
 * @property {Outlook} before
 * @property {Outlook} outlook
 * @property {?string} fault
 * @property {boolean} isProven
 * @property {?Variation} better
 */

/**
 * @typedef {object} Hello
 * @property {string[]} rules
 * @property {{name: string, usualRule: string}[]} openingRules
 * @property {[number, number]} sides
 * @property {number} levels
 * @property {string[]} formats
 * @property {number} maxFileMib
 * @property {number} threads
 * @property {?{name: string, stamp: string}} given
 * @property {boolean} hasBook
 */

/**
 * The arguments, the result and the progress of each request. Times are in milliseconds.
 * @typedef {object} Requests
 * @property {[{}, Hello, never]} hello
 * @property {[NewGame, FlatTree, never]} new
 * @property {[{line: FlatTree}, View, never]} view
 * @property {[ReadOptions & {data: string}, Row[], never]} read
 * @property {[{}, Row[], never]} readGiven
 * @property {[{sgf: string}, FlatTree, never]} tree
 * @property {[{tree: FlatTree, format: string}, string, never]} write
 * @property {[{name: string, data: string}, null, never]} openBook
 * @property {[{}, null, never]} closeBook
 * @property {[{line: FlatTree, lines: number, excluded: string[]}, Report, Report]} analyse
 * @property {[{line: FlatTree, level: number, seed: number, time: number, timeLeft?: number, increment?: number}, string[], never]} choose
 * @property {[{line: FlatTree, time: number}, ReviewedMove[], {done: number, total: number}]} review
 * @property {[{line: FlatTree, kind: string, time: number}, Solution, never]} prove
 * @property {[{line: FlatTree, proof: string}, ?string[], never]} followProof
 */

/**
 * Carries one request, and gives `hear` each reply. Only long work has a `signal`.
 * @typedef {(request: string, hear: (reply: string) => void, signal?: AbortSignal) => Promise<void>} Send
 */

export {};
