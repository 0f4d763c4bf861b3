// The shapes of what the table sends, from vtt/seats/player/pages.py and vtt/phones. Only the type checker loads this.

/**
 * @typedef {"act" | "sheet" | "map" | "realm" | "journal"} Tab
 * @typedef {[number, number]} Shares A place on the map's picture, as shares of its width and height.
 * @typedef {{label: string, short: string, value: number, most: number | null, colour: string}} Meter
 * @typedef {{id: string, name: string, picture: string, life: Meter | null, down: boolean}} Figure
 * @typedef {Figure & {where: string, meters: Meter[], badges: {label: string, tip: string}[]}} Hero
 * @typedef {Figure & {relation: string, badges: string[]}} Target
 * @typedef {{id: string, title: string}} NoteTitle
 * @typedef {{text: string, styles: string[], note: string | null, picture: string}} Run
 * @typedef {{kind: string, mark: string, runs: Run[], blocks: Block[]}} Block
 * @typedef {{title: string, picture: string, blocks: Block[]}} Note
 * @typedef {{number: number, from_gm: boolean, text: string}} Whisper
 * @typedef {{sides: number, face: number, kept: boolean}} Die
 * @typedef {{text: string, lines: string[], outcome: "success" | "partial" | "failure" | null, dice: Die[]}} Entry
 * @typedef {{id: string, label: string, tip: string}} Variant
 * @typedef {{label: string, cost: string, does: string, suggested: boolean, variants: Variant[]}} Offer
 * @typedef {{name: string, value: string, text: string, rule: string, tile: boolean}} SheetLine
 */

/**
 * @typedef {object} Door
 * @property {"names" | "waiting" | "seated" | "unknown" | "refused" | "removed" | "elsewhere"} state
 * @property {string[]} [names]
 * @property {string} [name]
 * @property {number} [number]
 */

/**
 * @typedef {object} Head
 * @property {number} revision
 * @property {string} player
 * @property {Hero | null} hero
 * @property {Figure[]} heroes
 * @property {string | null} target
 * @property {string} locked
 * @property {boolean} has_realm
 * @property {NoteTitle | null} handout
 */

/**
 * @typedef {object} Card
 * @property {string} listing
 * @property {string} id
 * @property {string} label
 * @property {string} note
 * @property {boolean} barred
 * @property {boolean} form
 * @property {boolean} danger
 * @property {boolean} options
 */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {boolean} mine
 * @property {string} waiting
 * @property {string} question
 * @property {Entry | null} rolled
 * @property {Offer[]} offers
 * @property {{id: string, label: string} | null} pass
 * @property {number[]} dice
 * @property {boolean} recurs
 */

/**
 * @typedef {object} Choice
 * @property {string} id
 * @property {string} label
 * @property {string} detail
 * @property {string} barred
 * @property {boolean} chosen
 * @property {string} tip
 * @property {string} picture
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"one" | "several" | "flag" | "number" | "text"} kind
 * @property {string} page
 * @property {Choice[]} choices
 * @property {string | number | boolean | null} value
 * @property {number} low
 * @property {number} high The greatest number, or the longest text.
 */

/**
 * @typedef {object} Form
 * @property {number} id
 * @property {string} title
 * @property {string} rule
 * @property {string} detail
 * @property {string} refusal
 * @property {string} verb
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Act
 * @property {string} standing
 * @property {boolean} turn
 * @property {string} goal
 * @property {string} story While the GM has it on show.
 * @property {string[]} around
 * @property {Target[]} targets
 * @property {Card[]} actions
 * @property {Card[]} moves
 * @property {Card[]} heroes
 * @property {Entry[]} last
 * @property {(Offer & {request: string, question: string})[]} late
 * @property {string | null} undo
 */

/**
 * @typedef {object} Sheet
 * @property {string} subtitle
 * @property {{title: string, rule: string, lines: SheetLine[]}[]} blocks
 * @property {{id: string, title: string, text: string}[]} writings
 * @property {Card[]} cards
 * @property {Card[]} advances
 * @property {Card[]} heroes
 */

/**
 * @typedef {object} TableMap
 * @property {string} picture Empty while there is none.
 * @property {string} [why]
 * @property {string} scene
 * @property {[number, number]} size
 * @property {{text: string, at: Shares}[]} labels
 * @property {(Figure & {at: Shares, level: number})[]} tokens
 */

/**
 * @typedef {{id: string, name: string, words: string, reason: string, chosen: boolean, open: boolean}} RealmIsland
 * @typedef {object} Realm
 * @property {number} day
 * @property {string} picture Empty until it is drawn.
 * @property {RealmIsland[]} islands
 * @property {{name: string, words: string}[]} vessels
 * @property {{name: string, words: string}[]} town Its own card, and then one for each building.
 */

/**
 * @typedef {object} Journal
 * @property {string} story
 * @property {{name: string, filled: number, segments: number}[]} clocks
 * @property {NoteTitle[]} notes
 * @property {Note | null} note
 * @property {Entry[]} log
 */

/**
 * A message holds the parts that have changed.
 * @typedef {object} Parts
 * @property {Door} [door]
 * @property {Head} [head]
 * @property {Prompt | null} [prompt]
 * @property {Form | null} [form]
 * @property {Act} [act]
 * @property {Sheet | null} [sheet]
 * @property {TableMap} [map]
 * @property {Realm} [realm]
 * @property {Journal} [journal]
 * @property {Whisper[]} [whispers]
 * @property {string} [asked] The hero that the GM has been asked about.
 * @property {string} [key]
 * @property {string} [said]
 * @property {Shares} [ping]
 */

export {};
