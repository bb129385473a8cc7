// Ranks the book's places for a question in words.
//
// MiniSearch scores each place as a whole. The leaders are then compared with the question once more, by what
// their words mean, and above all through the listed questions that are most like it: a place's many questions
// share words that mean little apart.

import MiniSearch from "minisearch";
import { blend, dot } from "./meanings.js";
import { Vocabulary } from "./vocabulary.js";
import { termsOf, termsOfWord, wordsOf } from "./words.js";

/** @typedef {import("./answers.js").Place} Place */
/** @typedef {import("./vocabulary.js").Question} Question */
/**
 * @typedef {object} Ranked
 * @property {Place} place
 * @property {number} score
 * @property {number} matches How many of the question's terms the place has.
 * @property {number} share Their weight, as a part of the whole question's.
 * @property {boolean} exact Whether the place lists this very question.
 */

/**
 * @typedef {object} Listing What a place says and lists, as terms and as directions.
 * @property {string[][]} questions
 * @property {Set<string>} keys
 * @property {number[]} asked
 * @property {number[]} told
 * @property {number} length
 */

const FIELDS = { title: 1, asked: 2, text: 0.7, code: 0.7, message: 0.6, chapter: 0.5 };
const BM25 = { k: 1.4, b: 0.4, d: 0.2 };
const SYNONYM = 0.7;
/** In `likeness`, how much more it matters to cover the reader's question than the listed one. */
const RECALL = 0.6;
const LEADERS = 40;

/**
 * What each piece of a leader's evidence counts for. All but `exact` come from a softmax regression on the tuning
 * half of `benchmarks/questions/`, in which no question was ranked by a list that held it.
 */
const WEIGHTS = {
  words: 2.2,
  share: 4.2,
  exact: 8,
  likest: 8,
  second: 2,
  third: 2.9,
  asked: 3.6,
  told: 1.9,
  questions: 0.6,
  length: -0.45,
  shortAnswer: 1.5,
  symptom: -0.5,
  error: -1,
  errorForError: 1.8,
  row: -1.2,
  exercise: -1,
};
/** @typedef {Record<keyof typeof WEIGHTS, number>} Evidence */
const WEIGHED = /** @type {(keyof typeof WEIGHTS)[]} */ (Object.keys(WEIGHTS));

/** @param {Place} place */
const questionsOf = ({ asked, terms = [] }) => [...(asked?.split("\n") ?? []), ...terms.map(([term]) => term)];

/** @param {Place} place @returns {Record<string, string>} */
const fieldsOf = (place) => ({
  title: place.title,
  asked: questionsOf(place).join("\n"),
  text: [place.text, ...(place.terms ?? []).map(([, meaning]) => meaning)].join("\n"),
  code: place.code ?? "",
  message: [place.message ?? "", ...(place.phrases ?? []), ...(place.shared ?? [])].join("\n"),
  chapter: place.kind === "section" ? place.where : "",
});

/** @param {string[]} terms */
const keyOf = (terms) => [...new Set(terms)].sort().join(" ");

export class Ranking {
  /**
   * @param {Place[]} places @param {string[][]} synonyms @param {string[]} names
   * @param {import("./meanings.js").Meanings} meanings
   */
  constructor(places, synonyms, names, meanings) {
    this.places = places;
    this.meanings = meanings;
    this.index = new MiniSearch({
      fields: Object.keys(FIELDS),
      tokenize: (terms) => terms.split(" ").filter(Boolean),
      processTerm: (term) => term,
    });
    const wordsByPlace = places.map((place, id) => {
      const fields = Object.entries(fieldsOf(place)).map(([field, text]) => ({ field, words: wordsOf(text) }));
      const indexed = fields.map(({ field, words }) => [
        field,
        words.map((word) => termsOfWord(word).join(" ")).join(" "),
      ]);
      this.index.add({ id, ...Object.fromEntries(indexed) });
      return new Set(fields.flatMap(({ words }) => words));
    });
    this.vocabulary = new Vocabulary(wordsByPlace, synonyms, names);
    /** @type {Map<Place, Listing>} */
    this.listings = new Map();
    /** @type {Map<string, number[]>} The places that list each question of a word or two. */
    this.subjects = new Map();
    for (const [id, place] of places.entries()) {
      for (const subject of questionsOf(place).filter((question) => question.split(" ").length <= 3)) {
        const key = keyOf(termsOf(subject));
        this.subjects.set(key, [...(this.subjects.get(key) ?? []), id]);
      }
    }
  }

  /** @param {Place} place */
  listed(place) {
    let listing = this.listings.get(place);
    if (!listing) {
      const distinct = (/** @type {string} */ text) => [...new Set(termsOf(text))];
      const direction = (/** @type {string[]} */ terms) => this.meanings.together(terms.map((term) => ({ term })));
      const asked = questionsOf(place).map(distinct);
      const questions = [...asked, ...[place.title, ...(place.phrases ?? [])].map(distinct)];
      const { text, code } = fieldsOf(place);
      const told = distinct(`${text} ${code}`);
      listing = {
        questions,
        keys: new Set(asked.map(keyOf)),
        asked: blend(questions.map((terms) => [direction(terms), 1])),
        told: direction(told),
        length: told.length,
      };
      this.listings.set(place, listing);
    }
    return listing;
  }

  /** Each place's score. Of a term and its synonyms only the best counts. @param {Question} question */
  scores({ terms }) {
    const { rarity } = this.vocabulary;
    /** @type {Map<number, {score: number, held: number, matches: number}>} */
    const totals = new Map();
    for (const { term, weight, synonyms } of terms) {
      /** @type {Map<number, number>} */
      const best = new Map();
      for (const each of [term, ...synonyms]) {
        // A rare synonym says no more than the word that was typed.
        const factor = each === term ? 1 : SYNONYM * Math.min(1, rarity(term) / rarity(each));
        for (const { id, score } of this.index.search(each, { boost: FIELDS, bm25: BM25 })) {
          best.set(id, Math.max(best.get(id) ?? 0, factor * score));
        }
      }
      for (const [id, score] of best) {
        const total = totals.get(id) ?? { score: 0, held: 0, matches: 0 };
        totals.set(id, {
          score: total.score + weight * score,
          held: total.held + weight * rarity(term),
          matches: total.matches + 1,
        });
      }
    }
    return totals;
  }

  /** Gives a function that says, from 0 to 1, how far a listed question and the reader's cover each other. @param {Question} question */
  likenessTo(question) {
    const { meanings, vocabulary } = this;
    const asked = question.terms
      .filter(({ term }) => vocabulary.knows(term))
      .map(({ term, weight, synonyms }) => {
        const { direction, strength } = meanings.of(term);
        return { term, synonyms, direction, weight: weight * strength };
      });
    const whole = asked.reduce((sum, { weight }) => sum + weight, 0);
    /** @type {Map<string, number[]>} How near a listed term is to each of the reader's. */
    const rowsByTerm = new Map();
    const nearness = (/** @type {string} */ other) => {
      let row = rowsByTerm.get(other);
      if (!row) {
        const its = meanings.of(other).direction;
        row = asked.map(({ term, synonyms, direction }) =>
          term === other ? 1 : Math.max(dot(direction, its), synonyms.includes(other) ? (1 + SYNONYM) / 2 : 0),
        );
        rowsByTerm.set(other, row);
      }
      return row;
    };
    return (/** @type {string[]} */ listed) => {
      const best = asked.map(() => 0);
      let [ofListed, own] = [0, 0];
      for (const term of listed) {
        const [row, { strength }] = [nearness(term), meanings.of(term)];
        let nearest = -Infinity;
        for (let n = 0; n < row.length; n++) {
          best[n] = Math.max(best[n], row[n]);
          nearest = Math.max(nearest, row[n]);
        }
        ofListed += strength * nearest;
        own += strength;
      }
      const ofAsked = asked.reduce((sum, { weight }, n) => sum + weight * best[n], 0);
      return ofAsked && (ofAsked / whole) ** RECALL * (ofListed / own) ** (1 - RECALL);
    };
  }

  /** The places that may answer, with the evidence for each. @param {Question} question */
  leaders(question) {
    const key = keyOf(question.inOrder);
    const subjects = this.subjects.get(key) ?? [];
    const scored = [...this.scores(question)].sort((a, b) => b[1].score - a[1].score);
    const leaders = scored.filter(([id], position) => position < LEADERS || subjects.includes(id));
    const likeness = this.likenessTo(question);
    const direction = this.meanings.together(question.terms);
    const namesError = question.inOrder.some((term) => /^(?:error|except|warn)$/.test(term));
    return leaders.map(([id, { score, held, matches }]) => {
      const place = this.places[id];
      const listed = this.listed(place);
      const [likest, second = 0, third = 0] = listed.questions.map(likeness).sort((a, b) => b - a);
      const is = (/** @type {Place["kind"]} */ kind) => Number(place.kind === kind);
      /** @type {Evidence} */
      const evidence = {
        words: score / scored[0][1].score,
        share: held / question.weight,
        exact: listed.keys.has(key) ? 1 + is("symptom") : 0,
        likest,
        second,
        third,
        asked: dot(direction, listed.asked),
        told: dot(direction, listed.told),
        questions: Math.log(1 + listed.keys.size),
        length: Math.log(1 + listed.length),
        shortAnswer: Number(place.address.startsWith("book/answers.")),
        symptom: is("symptom"),
        error: is("error"),
        errorForError: namesError ? is("error") : 0,
        row: is("row"),
        exercise: is("exercise"),
      };
      return { place, matches, evidence };
    });
  }

  /** @param {Question} question @returns {Ranked[]} The best first. */
  rank(question) {
    const ranked = this.leaders(question).map(({ place, matches, evidence }) => ({
      place,
      matches,
      share: evidence.share,
      exact: evidence.exact > 0,
      score: WEIGHED.reduce((sum, name) => sum + WEIGHTS[name] * evidence[name], 0),
    }));
    return ranked.sort((a, b) => b.score - a.score);
  }
}
