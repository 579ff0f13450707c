// A board of any width with queens already placed and squares blocked.
#ifndef NQ_PUZZLE_H
#define NQ_PUZZLE_H

#include "core/board.h"
#include "core/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int row, column; // from 0
} nq_square;

typedef struct {
    nq_square *items;
    size_t count, capacity;
} nq_squares;

// `(nq_puzzle){.n = n, .variant = variant}` is the empty board.
typedef struct {
    int n;
    nq_variant variant;
    nq_squares queens, blocks; // in reading order, each square once
    char conflict[160];        // names queens that rule out every solution, or is empty
} nq_puzzle;

// False when out of memory.
bool nq_squares_add(nq_squares *squares, nq_square square);

bool nq_squares_contain(const nq_squares *sorted, nq_square square);

// Call after the last square is added: sorts the squares and sets `conflict`.
nq_status nq_puzzle_finish(nq_puzzle *puzzle, nq_error *error);

// The masks for the engines; n must not exceed NQ_MAX_N. Nothing fits them after a conflict.
nq_board nq_puzzle_board(const nq_puzzle *puzzle);

void nq_puzzle_free(nq_puzzle *puzzle);

#endif
