#include "problem.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

void *allocate(int count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (!memory)
        errx(1, "out of memory");
    return memory;
}

// A list is its length in ints, and then those ints.
static void *read_list(int *count, size_t size) {
    int ints = 0;
    if (fread(&ints, sizeof ints, 1, stdin) != 1)
        errx(1, "the problem ends early");
    void *list = allocate(ints, sizeof(int));
    if (fread(list, sizeof(int), (size_t)ints, stdin) != (size_t)ints)
        errx(1, "the problem ends early");
    *count = ints / (int)(size / sizeof(int));
    return list;
}

problem read_problem(void) {
    problem p;
    int count = 0, *signals = read_list(&count, sizeof(int));
    p.signals = *signals;
    free(signals);
    p.tiles = read_list(&p.tile_count, sizeof(point));
    p.tour = read_list(&count, sizeof(int));
    p.rams = read_list(&p.ram_count, sizeof(point));
    p.fixed = read_list(&p.fixed_count, sizeof(point));
    p.delays = read_list(&count, sizeof(int));
    p.slot_delays = read_list(&p.wire_kinds, sizeof *p.slot_delays);
    p.blocks = read_list(&p.block_count, sizeof(block));
    p.wires = read_list(&p.wire_count, sizeof(wire));
    p.arcs = read_list(&p.arc_count, sizeof(arc));
    return p;
}
