#include "puzzle/lister.h"

nq_status nq_lister_open(const nq_puzzle *puzzle, bool unique, nq_lister **lister,
                         nq_error *error) {
    bool has_symmetry = nq_puzzle_is_empty(puzzle) && puzzle->n <= NQ_MAX_N;
    return (has_symmetry ? nq_orbit_lister_open : nq_links_lister_open)(puzzle, unique, lister,
                                                                        error);
}
