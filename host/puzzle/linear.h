// The linear solutions of a torus: column = slope * row + offset, modulo n. They are few, but free,
// while a search takes very long to find any solution of a torus wider than about 50.
#ifndef NQ_LINEAR_H
#define NQ_LINEAR_H

#include "puzzle/puzzle.h"

// Writes the next one that fits the puzzle. `*cursor` starts at 0. False when none is left.
bool nq_next_linear(const nq_puzzle *puzzle, int64_t *cursor, int *columns);

bool nq_is_linear(int n, const int *columns);

#endif
