#include "puzzle/cover.h"
#include "puzzle/images.h"
#include "puzzle/lister.h"

#include <stdlib.h>

typedef struct {
    nq_lister lister;
    const nq_puzzle *puzzle;
    bool unique;
    nq_cover cover;
    uint64_t random;
    bool has_found;
    uint64_t restarts, restart_at;
    int columns[]; // and after them, for `unique`, their images
} links_lister;

static bool take_solution(links_lister *self) {
    for (int level = 0; level < nq_links_depth(self->cover.links); level++) {
        nq_square queen = self->cover.squares.items[nq_links_chosen(self->cover.links, level)];
        self->columns[queen.row] = queen.column;
    }
    if (!self->unique)
        return true;
    int n = self->puzzle->n, *images = self->columns + n;
    return nq_least_image(n, images, nq_plane_images(n, self->columns, images)) == images;
}

static void restart(links_lister *self) {
    nq_links_shuffle(self->cover.links, &self->random);
    self->restarts = self->restarts * 3 / 2 + 4096;
    self->restart_at = nq_links_steps(self->cover.links) + self->restarts;
}

static nq_search_event next(nq_lister *lister, const int **columns) {
    links_lister *self = (links_lister *)lister;
    nq_search_event event;
    do
        event = nq_links_next(self->cover.links);
    while (event == NQ_FOUND && !take_solution(self));
    self->has_found |= event == NQ_FOUND;
    if (event == NQ_PAUSED && !self->has_found &&
        nq_links_steps(self->cover.links) >= self->restart_at)
        restart(self);
    *columns = self->columns;
    return event;
}

static void close_lister(nq_lister *lister) {
    nq_cover_free(&((links_lister *)lister)->cover);
    free(lister);
}

nq_status nq_links_lister_open(const nq_puzzle *puzzle, bool unique, nq_lister **lister,
                               nq_error *error) {
    nq_cover cover;
    nq_status status = nq_cover_build(puzzle, &cover, error);
    if (status != NQ_OK)
        return status;
    size_t solutions = unique ? 1 + NQ_PLANE_IMAGES : 1;
    links_lister *self = malloc(sizeof *self + solutions * puzzle->n * sizeof(int));
    if (!self) {
        nq_cover_free(&cover);
        return nq_out_of_memory(error);
    }
    *self = (links_lister){
        .lister = {next, close_lister}, .puzzle = puzzle, .unique = unique, .cover = cover};
    for (size_t i = 0; i < puzzle->queens.count; i++)
        self->columns[puzzle->queens.items[i].row] = puzzle->queens.items[i].column;
    restart(self);
    *lister = &self->lister;
    return NQ_OK;
}
