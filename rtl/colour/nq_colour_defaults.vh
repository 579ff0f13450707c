// The colour engine's parameters that follow from its width, for every module that offers them.
`ifndef NQ_COLOUR_DEFAULTS
`define NQ_COLOUR_DEFAULTS

// Up to width 23, many small engines count the most for their LUTs and block RAM. From width 29 the
// tables leave room for few engines, so each gets more logic.
`define NQ_TAIL_ROWS(width) ((width) >= 29 ? 4 : (width) >= 24 ? 3 : 2)
// From width 28 block RAM runs out before the LUTs, which can then go into choosing rows.
`define NQ_CHOOSE_ROWS(width) ((width) >= 28 ? 2 : 1)
// Below width 24 the search cannot keep a second bank busy.
`define NQ_BANKS(width) ((width) >= 24 ? 2 : 1)
// Up to width 25 a unit is short, so that it pays to clear one table while another is in use,
// and to list the rows of one search during another.
`define NQ_SPARE_TABLE(width) ((width) <= 25 ? 1 : 0)
// A long first queue costs block RAM, and pays while a search is short enough to fit in it.
`define NQ_BACKLOG_BITS(width) ((width) <= 23 ? 8 : 4)
// Entries grow less than twofold with each N.
`define NQ_ENTRY_BITS(width) ((width) <= 20 ? 8 : (width) >= 30 ? 16 : (2 * (width) - 13) / 3)

`endif
