// A tree of variations. A node is an index into columns, which a browser stores quickly.

/** @import { FlatTree } from "./types.js" */

/**
 * A node that is removed keeps its index, so that those of the others hold.
 * @typedef {FlatTree & {firstChildren: number[], nextSiblings: number[]}} Columns
 */

export const ROOT = 0;
/** The root is nobody's child or sibling. */
const NONE = ROOT;

export class Tree {
  /** The child that was last visited, where that is not the first. @type {Map<number, number>} */
  #visited = new Map();

  /** @param {Columns} columns */
  constructor(columns) {
    this.columns = columns;
  }

  /** @param {FlatTree} flat */
  static fromFlat(flat) {
    const [firstChildren, nextSiblings] = [flat.parents.map(() => NONE), flat.parents.map(() => NONE)];
    for (let node = flat.parents.length - 1; node > ROOT; node--) {
      nextSiblings[node] = firstChildren[flat.parents[node]];
      firstChildren[flat.parents[node]] = node;
    }
    return new Tree({ ...flat, firstChildren, nextSiblings });
  }

  /** @param {number} node */
  turn(node) {
    return this.columns.moves[node];
  }

  /** The root is its own. @param {number} node */
  parent(node) {
    return this.columns.parents[node];
  }

  /** The main line first. @param {number} node */
  children(node) {
    const { firstChildren, nextSiblings } = this.columns;
    const children = [];
    for (let child = firstChildren[node]; child !== NONE; child = nextSiblings[child]) children.push(child);
    return children;
  }

  /** With the node itself. @param {number} node */
  siblings(node) {
    return node === ROOT ? [ROOT] : this.children(this.parent(node));
  }

  /** From the root. @param {number} node */
  path(node) {
    const path = [node];
    while (node !== ROOT) path.push((node = this.parent(node)));
    return path.reverse();
  }

  /** Whether it has not been removed. @param {number} node */
  holds(node) {
    return this.path(node).every((it) => this.siblings(it).includes(it));
  }

  /** Makes `next` lead back to the node. @param {number} node */
  visit(node) {
    for (const it of this.path(node).slice(1)) this.#visited.set(this.parent(it), it);
  }

  /** @param {number} node @returns {number | undefined} */
  next(node) {
    return this.#visited.get(node) ?? this.children(node)[0];
  }

  /** From the root through the node to the end. @param {number} node */
  lineThrough(node) {
    const line = this.path(node);
    for (let next = this.next(node); next !== undefined; next = this.next(next)) line.push(next);
    return line;
  }

  /** Gives the child with this turn, which may be there already. @param {number} parent @param {string} turn */
  add(parent, turn) {
    const children = this.children(parent);
    const known = children.find((child) => this.turn(child) === turn);
    if (known !== undefined) return known;
    const { parents, moves, firstChildren, nextSiblings } = this.columns;
    parents.push(parent);
    firstChildren.push(NONE);
    nextSiblings.push(NONE);
    const node = moves.push(turn) - 1;
    this.#setChildren(parent, [...children, node]);
    return node;
  }

  /** Gives the function that puts it back. @param {number} node */
  remove(node) {
    const [parent, place] = [this.parent(node), this.siblings(node).indexOf(node)];
    const others = () => this.children(parent).filter((child) => child !== node);
    this.#setChildren(parent, others());
    this.#visited.delete(parent);
    return () => this.#setChildren(parent, others().toSpliced(place, 0, node));
  }

  /** @param {number} node */
  isMainLine(node) {
    return this.path(node).every((it) => this.siblings(it)[0] === it);
  }

  /** Makes the way to the node the main line. @param {number} node */
  promote(node) {
    for (const it of this.path(node).slice(1)) {
      this.#setChildren(this.parent(it), [it, ...this.siblings(it).filter((other) => other !== it)]);
    }
  }

  /** @param {number} node */
  comment(node) {
    return this.columns.comments[node] ?? "";
  }

  /** @param {number} node @param {string} text */
  setComment(node, text) {
    if (text) this.columns.comments[node] = text;
    else delete this.columns.comments[node];
  }

  /** The way to a node, for the library. @param {number} node */
  lineTo(node) {
    return this.#flatten(this.path(node));
  }

  /** All of it, for the library. */
  toFlat() {
    const [nodes, pending] = [/** @type {number[]} */ ([]), [ROOT]];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      nodes.push(node);
      pending.push(...this.children(node).reverse());
    }
    return this.#flatten(nodes);
  }

  /** @param {number[]} nodes @returns {FlatTree} */
  #flatten(nodes) {
    const { rule, size, opening, comments, extras } = this.columns;
    const places = new Map(nodes.map((node, place) => [node, place]));
    /** @type {<T>(column: Record<number, T>) => Record<number, T>} */
    const pick = (column) =>
      Object.fromEntries(nodes.flatMap((node, place) => (node in column ? [[place, column[node]]] : [])));
    const parents = nodes.map((node) => places.get(this.parent(node)) ?? ROOT);
    const moves = nodes.map((node) => this.turn(node));
    return { rule, size, opening, parents, moves, comments: pick(comments), extras: pick(extras) };
  }

  /** @param {number} parent @param {number[]} children */
  #setChildren(parent, children) {
    this.columns.firstChildren[parent] = children[0] ?? NONE;
    children.forEach((child, index) => (this.columns.nextSiblings[child] = children[index + 1] ?? NONE));
  }
}
